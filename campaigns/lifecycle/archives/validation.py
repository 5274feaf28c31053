"""Validates a campaign file's rows by loading them as the game will, so that a fault shows at import, not in play."""

import json
import math
import uuid
from collections import Counter
from functools import cache
from io import BytesIO
from typing import Annotated, Any, Literal, get_args

from django.db.models import Count, Model
from pydantic import Field, StrictBool, TypeAdapter

from campaigns.access.models import REFEREES_SIDE, Campaign
from campaigns.feeds.models import Message
from campaigns.journal.models import Recap
from campaigns.lifecycle.archives import records
from campaigns.lifecycle.archives.reader import ArchiveError, errors_in, too_new
from campaigns.mapmaking.editor.layers import LAYERS, PAGE_FIELDS
from campaigns.mapmaking.models import Patch
from campaigns.mapmaking.pictures.tiles import top_level
from campaigns.mapmaking.schemas.pictures import TILE
from campaigns.maps.alignment import Alignment
from campaigns.maps.models import Feature, Handout, Map, MapHex, Picture, Tile
from campaigns.maps.pixels import MEGAPIXELS
from campaigns.maps.schemas import NewPage
from campaigns.maps.services.key import FEATURE_FIELDS
from campaigns.parties.models import Cache, Character, ChartedHex, Party
from campaigns.parties.released import Released
from campaigns.play import history
from campaigns.play.models import Ask, Entry, Order, Redo, Reminder, Wanderer
from campaigns.play.presenters import parties
from campaigns.play.schemas.asks import AskChoice
from campaigns.play.selectors.curtain import held_entries
from campaigns.play.world import calendar_of
from rules.core import limits
from rules.core.chart import Charted
from rules.core.dice import parse_dice
from rules.core.house_rules import HouseRuleError, overlaid
from rules.core.members import PERSON
from rules.core.outcome import Played, Snapshot
from rules.core.places import BarrierKind, Crossing, PathKind, Zone
from rules.core.stores import Stores
from rules.core.tables import TableKind, table_key
from rules.core.wanderers import WandererSheet, why_too_long
from rules.rulesets import RULESETS, custom_file, read_order, ruleset_from
from rules.rulesets.carrying import HouseRule
from rules.rulesets.errors import RulesetError
from rules.rulesets.files import CUSTOM
from rules.tables import check_tables

BYTES_IN_A_RECAPS_PICTURE = 4_000_000
ANY_PARTY = {"key": "1", "name": "", "map": "1", "hex": (0, 0)}
"""Stands in for one that `histories` validates."""
_SLACK = 10
"""Version 1 let undo take a campaign past two of the limits, and such a one must still import."""
_TOO_MANY_HEXES = f"a map is limited to {limits.HEXES_ON_A_MAP:,} hexes"


def require(truth: object, otherwise: str) -> None:
    if not truth:
        raise ValueError(otherwise)


class Validator:
    """Validates each row before it is stored, in the file's order. `errors_in` turns its exceptions into messages."""

    def __init__(self, campaign: Campaign) -> None:
        if campaign.ruleset not in (*RULESETS, CUSTOM):
            raise ArchiveError(f"This campaign plays by the ruleset {campaign.ruleset!r}, which this server lacks.")
        self.campaign, self.calendar = campaign, calendar_of(campaign)
        read_as(list[HouseRule], campaign.rules_set_aside)
        _own_ruleset(campaign)
        self.rules = campaign.game.rules
        self.hexes: Counter[uuid.UUID] = Counter()
        self.rows: Counter[str] = Counter()
        self.told: Counter[uuid.UUID] = Counter()
        self.pictures: dict[uuid.UUID, Picture] = {}
        self.handouts = 0
        self.parties: dict[uuid.UUID, uuid.UUID] = {}
        """Each one's audience."""

    def check(self, row: Model) -> None:
        match row:
            case MapHex():
                self.hexes[row.map_id] += 1
                require(self.hexes[row.map_id] <= limits.HEXES_ON_A_MAP, _TOO_MANY_HEXES)
                self._terrain(row.terrain)
            case Map():
                require(row.number <= self.campaign.last_map_number, "its number is past the campaign's last")
                require(row.first_column <= row.last_column and row.first_row <= row.last_row, "its bounds cross")
            case ChartedHex():
                self._terrain(row.terrain)
                _sides(read_as(Charted, vars(row)))
            case Picture():
                require(row.width * row.height <= MEGAPIXELS * 10**6, f"the limit is {MEGAPIXELS} megapixels")
                read_as(Alignment | None, row.grid)
                self.pictures[row.id] = row
            case Tile():
                _tile(row, self.pictures[row.picture_id])
            case Handout():
                self.handouts += 1
                most = limits.HANDOUTS_IN_A_CAMPAIGN
                require(self.handouts <= most, f"a campaign is limited to {most:,} pictures")
                _handout(row)
            case Party():
                self.parties[row.id] = row.audience_id
                read_as(Released | None, row.released)
            case Character():
                if row.party_id and row.kind != PERSON and row.kind not in self.rules.kinds:
                    self._add_again("kinds", row.kind, like="mule")
            case Reminder():
                self._count(row, limits.REMINDERS_IN_A_CAMPAIGN)
                require((row.date_number is None) != (row.days_after_found is None), "it needs one way to fall due")
                require(not row.map_id or row.hex, "it has a map and no hex")
            case Wanderer():
                self._count(row, limits.WANDERERS_IN_A_CAMPAIGN)
                _wanderer(row)
            case Cache():
                read_as(Stores, row.stores)
            case Order():
                _order(row)
            case Ask():
                _ask(row)
            case Entry():
                self._entry(row)
            case Redo():
                self._count(row, limits.UNDOS_KEPT_FOR_REDO)
            case Recap():
                _recap(row)
            case Patch():
                _patch(row)
            case Message():
                self._message(row)

    def _count(self, row: Model, most: int) -> None:
        self.rows[kind := str(row._meta.verbose_name_plural)] += 1
        require(self.rows[kind] <= most, f"a campaign is limited to {most} {kind}")

    def _terrain(self, terrain: str | None) -> None:
        if terrain and terrain not in self.rules.terrain:
            self._add_again("terrain", terrain, like="plains")

    def _add_again(self, section: str, id: str, *, like: str) -> None:
        """Adds a missing terrain or animal to the house rules. In version 1, undo could bring back a removed one."""
        campaign = self.campaign
        house_rules = overlaid(campaign.house_rules, {section: {id: {"like": like}}})
        try:
            self.rules = ruleset_from(campaign.ruleset_file, house_rules).rules
        except HouseRuleError as error:
            raise ValueError(f"the rules have no {section.removesuffix('s')} {id!r}") from error
        campaign.house_rules = house_rules
        Campaign.objects.filter(pk=campaign.pk).update(house_rules=house_rules)

    def _entry(self, entry: Entry) -> None:
        _not_newer(entry.version, history.VERSION)
        read_as(Played, entry.played)
        before = read_as(Snapshot, entry.before | {"party": ANY_PARTY})
        require(entry.before.keys() & {"party", "patch"}, "it lacks the party from before it")
        for charted in filter(None, before.chart.values()):
            _sides(charted)
        history.steps_in(entry)
        read_as(history.Hold | None, entry.held)
        parties.true_entries([entry], self.calendar)
        parties.known_entries([entry], self.calendar)
        handover = history.Handover.model_validate(entry.handover or {})
        require(not handover.heir or handover.heir in self.parties, "it hands over to a party that is not in the file")
        for moved in (*handover.seats, *handover.invitations):
            require(moved.old in self.parties.values(), "it moves a seat from a party that is not in the file")

    def _message(self, message: Message) -> None:
        _not_newer(message.version, Message().version)
        self.told[message.audience_id] += 1
        body = json.loads(message.text)
        require(isinstance(body, dict) and isinstance(body.get("type"), str), "a message needs a type")
        require(message.seq == body.get("seq") == self.told[message.audience_id], "a feed's numbers have a gap")
        require("party" not in body or isinstance(body.get("party_id"), str), "a message with a party needs its id")
        require(not message.about or str(message.about) == body.get("party_id"), "its patch is of another party")


def _own_ruleset(campaign: Campaign) -> None:
    if campaign.ruleset == CUSTOM or campaign.ruleset_text:
        try:
            custom_file(campaign.ruleset_text)
        except RulesetError as error:
            raise ValueError(f"its own ruleset cannot be played. {error}") from error


def validate_campaign(campaign: Campaign) -> None:
    """The checks that span several rows."""
    with errors_in("The campaign"):
        _seats(campaign)
        crowded = Feature.objects.filter(map__campaign=campaign).values("map", "column", "row").annotate(n=Count("pk"))
        most = limits.FEATURES_IN_A_HEX
        require(not crowded.filter(n__gt=most * _SLACK).exists(), f"a hex is limited to {most} features")
        most = limits.PAGES_IN_A_CAMPAIGN
        require(campaign.pages.count() <= most, f"it is limited to {most:,} pages")
        most = limits.PARTIES_IN_A_CAMPAIGN
        require(campaign.parties.active().count() <= most * _SLACK, f"it is limited to {most} parties at a time")
        for picture in Picture.objects.filter(map__campaign=campaign):
            levels = (_size_at(picture, level) for level in range(top_level(picture.width, picture.height) + 1))
            wanted = sum(math.ceil(width / TILE) * math.ceil(height / TILE) for width, height in levels)
            require(picture.tiles.count() == wanted, "a picture lacks some of its tiles")
    for kind in get_args(TableKind):
        with errors_in(f"The {kind} tables"):
            own = dict(campaign.tables.filter(kind=kind).values_list("name", "text"))
            for name in own:
                sound = name == table_key(name) and all(part.strip(".") for part in name.split("/"))
                require(sound, f"none can be called {name!r}")
            check_tables(kind, own, campaign.game.starters)


def validate_party(party: Party) -> None:
    with errors_in(f"The party {party.name!r}"):
        most = limits.MEMBERS_OF_A_PARTY
        require(party.characters.count() <= most, f"a party is limited to {most:,} members")
        seen, later = set(), party
        while not later.is_active and (next := later.origin if later.state == "undone" else later.heir):
            require(next.pk not in seen, "its heirs go round in a circle")
            seen.add((later := next).pk)
        _held(party)
        if party.state != "undone":
            for referee in (True, False):
                parties.read_party(party, referee=referee).view.model_dump_json()


def _held(party: Party) -> None:
    entries = list(held_entries(party).defer("played"))
    weather = party.released and party.released.get("weather") and party.entries.count() > len(entries)
    require(bool(entries or weather) == (party.released is not None), "what its players have does not fit what is held")
    if party.released:
        require(party.campaign.maps.filter(pk=party.released["map"]).exists(), "its players are on no map")
    if entries:
        require(party.entries.filter(number__gte=entries[0].number).count() == len(entries), "it holds old entries")
    for entry in entries:
        held, lines = history.hold_of(entry), sum(event.public for event in history.events_in(entry))
        require(entry.map_id is not None and 0 <= held.told <= held.lines == lines, "a held entry is miscounted")
        if held.twin:
            twins = Entry.objects.filter(party__campaign=party.campaign_id, id=held.twin, held__twin=str(entry.id))
            require(twins.exclude(party=party).exists(), "it holds half of an order for two parties")


def _seats(campaign: Campaign) -> None:
    sides = list(campaign.audiences.values_list("for_referees", "party"))
    require(any(referees for referees, _ in sides), "it has no audience for its referees")
    require(all(referees == (party is None) for referees, party in sides), "each audience but theirs needs a party")
    for name, role, referees in campaign.seats.values_list("name", "role", "audience__for_referees"):
        require(referees == (role in REFEREES_SIDE), f"{name!r} sits on the wrong side of the table")


def _wanderer(row: Wanderer) -> None:
    fields = {name: getattr(row, name) for name in WandererSheet.model_fields}
    sheet = WandererSheet.model_validate(fields | {"appearing": row.appearing or None})
    fault = why_too_long([row.map.grid.parse(label) for label in sheet.route], sheet.course)
    require(not fault, fault.rstrip("."))


def _order(order: Order) -> None:
    _not_newer(order.version, history.VERSION)
    if order.wait is not None:
        wait = read_as(history.Wait, order.wait)
        require(wait.stored().keys() == order.wait.keys(), "its wait is not whole")
        if wait.rest:
            read_order(wait.rest.order)
    parties.receipt(order)
    if not order.settled:
        history.order_in(order).describe()


def _ask(ask: Ask) -> None:
    dice = parse_dice(ask.dice)
    read_as(list[AskChoice], ask.choices)
    require(dice.can_show(dice.total(ask.faces) if ask.total is None else ask.total), "its dice cannot show that")


def _recap(recap: Recap) -> None:
    """Its picture is never decoded here, only served as a picture."""
    data = bytes(recap.picture)
    require(not data or data[:4] + data[8:12] == b"RIFFWEBP", "its picture is not a WebP picture")
    require(len(data) <= BYTES_IN_A_RECAPS_PICTURE, "its picture is larger than any that a recap has")


def _not_newer(version: int, ours: int) -> None:
    if version > ours:
        raise too_new(f"some of its history is in version {version}")


def _sides(charted: Charted) -> None:
    sides = [path.side for path in charted.paths] + [barrier.side for barrier in charted.barriers]
    require(all(0 <= side < 6 for side in sides), "a hex's sides are numbered 0 to 5")


def _size_at(picture: Picture, level: int) -> tuple[int, int]:
    return math.ceil(picture.width / 2**level), math.ceil(picture.height / 2**level)


def _tile(tile: Tile, picture: Picture) -> None:
    require(tile.level <= top_level(picture.width, picture.height), "its picture has no such level")
    width, height = _size_at(picture, tile.level)
    size = (min(TILE, width - tile.x * TILE), min(TILE, height - tile.y * TILE))
    found = _size_of_webp(bytes(tile.webp), TILE, "it is too large a tile")
    require(found == size, "it is not the size of that part of its picture")


def _handout(handout: Handout) -> None:
    require(not handout.map_id or None not in (handout.column, handout.row), "it is on a map, but in no hex")
    require(not (handout.map_id and handout.page_id), "it is both on a map and on a page")
    for data, most in (
        (handout.thumbnail, limits.PIXELS_ALONG_A_THUMBNAIL),
        (handout.webp, limits.PIXELS_ALONG_A_HANDOUT),
    ):
        size = _size_of_webp(bytes(data), most, f"it is limited to {most:,} pixels along a side")
        # Only the plain kind, which is all that an export holds, has no room for metadata.
        plain = data[12:16] == b"VP8 " and len(data) <= 21 + int.from_bytes(data[16:20], "little")
        require(plain, "it is not a plain WebP picture")
    require(size == (handout.width, handout.height), "it is not the size that it says")


def _size_of_webp(data: bytes, longest_side: int, too_large: str) -> tuple[int, int]:
    from PIL import Image

    # Only this kind of WebP states a canvas, which the decoder would make before anyone could look at its size.
    if data[12:16] == b"VP8X":
        require(max(int.from_bytes(data[at : at + 3], "little") for at in (24, 27)) < longest_side, too_large)
    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as image:
            require(max(image.size) <= longest_side, too_large)
            image.load()
            return image.size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("it is not a whole WebP picture") from error


_BY_ID: dict[str, Any] = {
    "page": NewPage,
    "handout": uuid.UUID | tuple[records.Coordinate, records.Coordinate, Annotated[str, Field(max_length=40)]],
}
"""The layers whose places are ids, and the values that they hold."""


def _patch(patch: Patch) -> None:
    require(patch.layer in LAYERS, "a map has no such layer")
    if patch.layer in _BY_ID:
        require(read_as(list[tuple[uuid.UUID]], patch.places), "it changes no place")
        for each in (value for value in (patch.before, patch.after) if value is not None):
            read_as(_BY_ID[patch.layer], each)
            require(patch.layer != "page" or set(each) == set(PAGE_FIELDS), "it lacks some of a page's fields")
        return
    ending, value = _shapes_of(patch.layer)
    place: Any = tuple[(records.Coordinate, records.Coordinate, *ending)]  # type: ignore[valid-type]
    require(read_as(list[place], patch.places), "it changes no place")
    for each in (patch.before, patch.after):
        if patch.layer != "feature":
            read_as(value, each)
        elif each is not None:
            require(set(each) == set(FEATURE_FIELDS), f"a feature has the fields {', '.join(FEATURE_FIELDS)}")
            for name in each:
                read_as(_feature_field(name), each[name])


def _shapes_of(layer: str) -> tuple[tuple[Any, ...], Any]:
    """What follows a place's column and row, and the values that the layer holds."""
    if layer.startswith("feature"):
        return (uuid.UUID,), layer != "feature" and _feature_field(layer.removeprefix("feature "))
    if layer in get_args(PathKind):
        return (records.Side,), StrictBool
    if layer == "barrier":
        ways = tuple(f"{kind}/{crossing}" for kind in get_args(BarrierKind) for crossing in ("", *get_args(Crossing)))
        return (records.Side,), Literal[ways] | None
    if layer.endswith("tribe"):
        return (records.Name,), records.Name
    values = {"ground": records.Name | None, "zone": Zone, "description": records.Text, "notes": records.Text}
    return (), values.get(layer, records.Name)


@cache
def _feature_field(name: str) -> Any:
    return records.Feature.__annotations__[name]


def read_as(shape: Any, value: Any) -> Any:
    return _adapter(shape).validate_python(value)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
