"""A campaign in which everything has happened, and ways to look at it and to tamper with its file."""

import json
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from PIL import Image

from campaigns.access.cleanup import _lookups_to_campaign
from campaigns.access.models import Role
from campaigns.access.services.accounts import create_account
from campaigns.access.services.seats import add_guest, add_seat, remove_seat
from campaigns.journal.schemas import NewNote, NewPin
from campaigns.journal.services.notes import add_note
from campaigns.journal.services.pins import add_pin, remove_pin
from campaigns.lifecycle.archives.importer import import_campaign
from campaigns.lifecycle.archives.reader import Archive
from campaigns.lifecycle.archives.writer import write_archive
from campaigns.mapmaking.schemas.pictures import PictureChange
from campaigns.mapmaking.services.pictures import attach_picture, change_picture
from campaigns.maps.models import MapHex
from campaigns.maps.schemas import NewPage
from campaigns.maps.services.handouts import add_handout
from campaigns.maps.services.maps import delete_map
from campaigns.maps.services.pages import create_page
from campaigns.play.schemas.calendar import NewReminder, NewWanderer
from campaigns.play.services.calendars import set_calendar
from campaigns.play.services.house_rules import change_house_rules
from campaigns.play.services.reminders import add_reminder
from campaigns.play.services.tables import save_tables
from campaigns.play.services.wanderers import add_wanderer
from campaigns.recaps.schemas import NewRecap
from campaigns.recaps.services import end_session
from rules.core.calendar import Months
from tests.campaigns.mapmaking.editor.desks import Desk
from tests.campaigns.mapmaking.pictures.drawing import grid_of, saved
from tests.campaigns.play.clients import PartyClient
from tests.campaigns.play.marches import Marches
from tests.cast import PASSWORD, Actor
from tests.rules.kit import food

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def account(name):
    return create_account(name=name, username=name, password=PASSWORD)


class Saga(Marches):
    """Away is lost, and the Scouts are in a skirmish. The Hares have come home."""

    def __init__(self):
        super().__init__()
        self.campaign.seed = "not the one that a copy would get by default"
        self.campaign.save(update_fields=["seed"])
        referees, home = self.campaign.referees, self.town.party.audience
        self.owner = add_seat(self.campaign, name="Rhea", role=Role.REFEREE, audience=referees, user=account("Rhea"))
        self.pia, gone = (add_guest(self.campaign, name=n, role=Role.PLAYER, audience=home) for n in ("Pia", "Gus"))
        self._prepare()
        people = [{"name": "Di", "player": str(self.pia.pk)}, {"name": "Ed", "player": str(gone.pk)}]
        self.town.play("add_members", members=[each | {"hp": 9, "speed": 40} for each in people])
        self._travel()
        remove_seat(gone)

    def _prepare(self):
        change_house_rules(self.campaign, {"terrain": {"moor": {"like": "hills"}}})
        set_calendar(self.campaign, Months(months=[{"name": "Frimaire é 龍", "days": 40}], weekdays=["Primidi"]))
        save_tables(self.campaign, "encounter", "plains", "Wolves | 2d4 | 60", editing=True)
        desk = Desk(Actor(self.owner), self.map)
        desk.edit("paint", hexes=["0101", "0202"], terrain="moor", region="Vale")
        desk.key("0101", tribe="Elves", notes=f"Kin of {self.map.pk}.\r\n")
        desk.edit("path", kind="road", edges=[["0505", "0504"]])
        desk.edit("barrier", kind="river", edges=[["0505", "0605"]])
        desk.edit("grow", side="south", count=1)
        desk.send("patch", "api-feature", {"water": True}, label="0303", feature_id=(well := desk.add("0303", "Well")))
        add_reminder(self.campaign, NewReminder(text="It fills.", days_after_found=3, feature=well, hide=well))
        add_reminder(self.campaign, NewReminder(text="Rent", players_text="A knock.", date_number=1, every=30))
        add_wanderer(self.campaign, NewWanderer(name="Tinkers", route=["Well", "0101"], hexes_a_day="1/3"))
        create_page(self.campaign, NewPage(name="Baron", aliases=["Odo"], kind="person", text="Owns the [[Well]]."))
        attach_picture(self.map, saved(Image.new("RGB", (601, 300), "olive")))
        change_picture(self.map, PictureChange(alignment=grid_of(20), safe=True))
        hex = MapHex.objects.filter(map=self.map).first()
        self.handout = add_handout(self.map.campaign, saved(Image.new("RGB", (640, 480), "teal")), "The gate", hex)

    def _travel(self):
        hares = self.set_out("Hares", "Di", "Ed", share={"supplies": [food(20)], "water": 40})
        away = self.set_out("Away", "Ada", "Bo", "Cy")
        spare = self.new_map("Spare")
        hares.play("place", hex="0101", map=str(spare.pk))
        hares.play("place", hex="0507", map=str(self.map.pk))
        delete_map(spare)
        for text in ("Gold", "Bunk"):
            pin = add_pin(self.owner, self.party("Hares").party, NewPin(hex="0507", text=text))
        remove_pin(self.owner, hares.party, pin.id)
        hares.play("add_cargo", name="Idol", weight="7/6")
        hares.play("drop", supplies=[food(5)])
        hares.play("place", hex="0505")
        hares.play("disband")
        scouts = self.split(away, "Scouts", "Bo")
        scouts.play("open_skirmish")
        scouts.play("add_creature", name="Ghoul", hex="0505", hp=5, hidden=True)
        scouts.play("show_picture", handout=str(self.handout.pk), caption="A gate")
        scouts.play("adjust_party", ask_for=["initiative"])
        waiting = scouts.order("initiative")["id"]
        scouts.decide("roll", waiting)
        assert scouts.resolved(waiting)["status"] == "done"
        away.play("stay", days=1, fresh_dice=True)
        add_note(self.owner, self.party("Away").party, NewNote(day=1, text="It *rained*.", secret=True))
        end_session(self.owner, self.party("Away").party, NewRecap(xp=0))
        away.play("start_day", fresh_dice=True)
        away.play("move", direction="s", rolls={"navigation": [1], "drift": [2]})
        away.play("adjust_party", coins=77)
        away.play("undo")


def seat_in(owner, name):
    return PartyClient(Actor(owner), owner.campaign.parties.listed().get(name=name))


def exported(campaign):
    write_archive(campaign.pk, file := BytesIO())
    return file.getvalue()


def imported(data, owner=None, **limits):
    return import_campaign(Archive(BytesIO(data), **limits), owner)


def members_of(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, compression=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def lines_of(data, section):
    return [json.loads(line) for line in members_of(data)[f"{section}.jsonl"].splitlines()]


def altered(data, section, change):
    """`change` is given the section's lines, and the manifest is made to agree."""
    members, lines = members_of(data), lines_of(data, section)
    change(lines)
    manifest = json.loads(members["manifest.json"])
    manifest["lines"][section] = len(lines)
    text = "".join(json.dumps(line) + "\n" for line in lines)
    return zipped(members | {f"{section}.jsonl": text, "manifest.json": json.dumps(manifest)})


def rows_of(campaign):
    """Every row that belongs to a campaign, found by its keys and not by the export's own lists."""
    lookups = _lookups_to_campaign()
    return {
        model._meta.label: list(model._base_manager.filter(**{lookup: campaign.pk}).order_by("pk").values())
        for model, lookup in lookups.items()
    }


def census():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models(include_auto_created=True)}
