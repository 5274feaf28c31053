"""Random orders, undos, splits, joins, skirmishes, writing and house rules, all in one campaign.

After every step, undo has restored what was there, and nothing that a person wrote is lost or doubled. At the end the
feeds tell the same as a fresh read, and the campaign exports and imports whole.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from campaigns.journal.models import Note, Pin
from campaigns.lifecycle.archives.ids import IdMap
from campaigns.parties.charts import read_chart
from campaigns.parties.services import load_party
from campaigns.play.models import Order
from campaigns.play.services.house_rules import change_house_rules
from rules.core.house_rules import HouseRuleError
from rules.core.orders import DoActivity, SetMode, SetPace
from rules.rulesets import RULESETS
from tests.campaigns.journal.conftest import Writer
from tests.campaigns.lifecycle.archives.saga import exported, imported
from tests.campaigns.lifecycle.archives.test_round_trip import comparable
from tests.campaigns.play.clients import Follower, PartyClient
from tests.campaigns.play.marches import HOME, Marches
from tests.campaigns.twins import UUID

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", 1)))
STEPS = 120
HEXES = [HOME, HOME, "0504", "0506", "0507", "0405", "0605", "0202"]
TERRAIN = {(5, 4): "mountains", (4, 5): "forest", (6, 5): "swamp", (6, 6): "lake", (5, 8): "lake", (4, 6): "jungle"}
ROLLS = ["navigation", "lost", "encounter", "event", "weather"]
HOUSE_RULES = [
    {"meal": {"hunger_damage": 2}},
    {"meal": {"hunger_damage": None}},
    {"terrain": {"moor": {"like": "hills"}}},
    {"terrain": {"moor": None}},
    {"kinds": {"yak": {"like": "mule"}}},
    {"kinds": {"yak": None}},
]

pytestmark = pytest.mark.slow


class Game(Marches):
    def __init__(self, ruleset, seed):
        super().__init__(ruleset, TERRAIN)
        self.random, self.serial = random.Random(seed), count()
        self.states = {}
        """How each party stood when each entry was the latest in its log."""
        self.notes = {}
        self.wordings = set()
        """The texts of pins that nobody has reworded or removed on any chart. Each starts with its pin's number."""
        self.removed = set()
        self.followers = {}
        self.done = Counter()
        hands = [{"name": f"Hand {number}", "hp": 30, "speed": 40} for number in range(6)]
        self.town.play("add_members", members=hands)
        self.rules = self.campaign.game.rules
        self.boats = [id for id, mode in self.rules.modes.items() if mode.element == "water"]
        if self.boats:
            self.town.play("adjust_party", boat=self.boats[0])
            self.town.play("reveal", hex=HOME, radius=2)
        away = self.set_out("Away", "Ada", "Bo", "Cy", *(hand["name"] for hand in hands[:4]))
        away.play("start_day")

    def pick(self, choices):
        return self.random.choice(list(choices))

    def step(self):
        parties = self.campaign.parties.listed()
        party = self.pick([*parties, *list(parties.active().expeditions()) * 4])
        seat = Writer(self.referee, party)
        moves = {self.travel: 7, self.undo: 5, self.regroup: 5, self.referee_order: 3, self.fight: 2, self.write: 7}
        moves |= {self.house_rule: 1, self.take_up_an_offer: 3}
        self.random.choices(list(moves), moves.values())[0](seat, seat.view())

    def give(self, seat, type, **fields):
        answer = seat.post({"type": type, **fields})
        if answer.status_code == 202:
            receipt = seat.resolved(answer.json()["id"])
            assert receipt["status"] in ("done", "refused"), receipt
            self.done[type] += receipt["status"] == "done"
        else:
            assert answer.status_code in (400, 422), answer.text

    def someone(self, view):
        return self.pick([member["name"] for member in view["members"]] or ["Nobody"])

    def travel(self, seat, view):
        if view["encounter"]:
            self.give(seat, self.pick(["close_encounter", "close_encounter", "announce", "evade"]))
        elif view["phase"] == "camp":
            type, fields = self.pick([("start_day", {}), ("stay", {"days": 2}), ("travel", {"to": self.pick(HEXES)})])
            self.give(seat, type, **fields)
        elif self.random.random() < 0.6:
            self.give(seat, "move", direction=self.pick(["n", "ne", "se", "s", "sw", "nw"]))
        else:
            self.give(seat, "end_day")

    def take_up_an_offer(self, seat, view):
        """A pace, an activity, a boat, or whatever else the ruleset offers now."""
        offers = [action for action in view["actions"] if action["fields"]] or view["actions"]
        if offers:
            action = self.pick(offers)
            activity = self.rules.activities.get(action["fields"].get("name"))
            members = {"members": [self.someone(view)]} if activity and activity.members else {}
            self.give(seat, action["type"], **action["fields"], **members)

    def undo(self, seat, view):
        if self.random.random() < 0.15:
            self.give(seat, "change_roll", roll=self.pick(ROLLS), total=self.pick([1, 3, 6]))
        else:
            self.give(seat, "undo")

    def regroup(self, seat, view):
        name, others = f"Party {next(self.serial)}", self.campaign.parties.active().expeditions()
        self.settle(seat)
        if seat.party.is_town or not seat.party.is_active:
            self.give(self.town, "set_out", name=name, members=[self.someone(self.town.view())])
        elif self.random.random() < 0.15:
            self.give(seat, "place", hex=HOME)
            self.give(seat, "disband")
        elif (other := self.pick([*others])) != seat.party:
            self.settle(other := PartyClient(self.referee, other))
            self.give(seat, "place", hex=other.view()["hex"], secretly=True)
            self.give(seat, "join", party=str(other.party.pk))
        else:
            self.give(seat, "split", name=name, members=[self.someone(view)])

    def settle(self, seat):
        view = seat.view()
        for type, needed in (("end_skirmish", view["skirmish"]), ("close_encounter", view["encounter"])):
            if needed:
                self.give(seat, type)

    def referee_order(self, seat, view):
        hex, member = self.pick(HEXES), self.someone(view)
        type, fields = self.pick(
            [
                ("place", {"hex": hex, "secretly": True}),
                ("orient", {}),
                ("roll_table", {"table": "forest", "openly": True}),
                ("reveal", {"hex": hex, "radius": 1}),
                ("conceal", {"hex": hex, "radius": 1}),
                ("harm_member", {"member": member, "hp": 7}),
                ("heal_member", {"member": member, "hp": 3}),
                ("add_members", {"members": [{"name": f"Yak {next(self.serial)}", "kind": "yak"}]}),
                ("remove_member", {"member": member}),
                ("drop", {"water": 1}),
                ("pick_up", {}),
                *(("adjust_party", {"boat": boat}) for boat in self.boats[:3]),
                *(("adjust_member", {"member": member, "changes": {"tracks": {id: 4}}}) for id in self.rules.tracks),
            ]
        )
        self.give(seat, type, **fields)

    def fight(self, seat, view):
        if not view["skirmish"]:
            return self.give(seat, "open_skirmish")
        type, fields = self.pick(
            [
                ("add_creature", {"name": f"Wolf {next(self.serial)}", "hp": 5}),
                ("harm_creature", {"creature": self.someone(view), "hp": 4}),
                ("initiative", {}),
                ("end_skirmish", {}),
                ("end_skirmish", {}),
            ]
        )
        return self.give(seat, type, **fields)

    def house_rule(self, seat, view):
        with suppress(HouseRuleError):  # as for removing a kind that is in use
            self.campaign = change_house_rules(self.campaign, self.pick(HOUSE_RULES))

    def write(self, seat, view):
        pins, number = seat.pins(), next(self.serial)
        what = self.pick(["note", "pin", *["pin", "reword", "reword", "move", "remove"] * bool(pins)])
        if what == "note":
            note = seat.note(f"Note {number}", day=view["day"]).json()
            self.notes[note["id"]] = note["text"]
        elif what == "pin" and seat.party.is_active:
            self.wordings.add(seat.pin(self.pick(HEXES), f"{number} as first written").json()["text"])
        elif what != "pin":
            self.change_pin(seat, self.pick(pins), what, number)

    def change_pin(self, seat, pin, what, number):
        family = pin["text"].split()[0]
        change = {"reword": {"text": f"{family} in wording {number}"}, "move": {"hex": self.pick(HEXES)}}.get(what)
        answer = seat.send("patch" if change else "delete", "api-pin", change, pin_id=pin["id"])
        assert answer.status_code in (200, 204), answer.text
        if what == "remove":
            self.removed.add(family)
        elif what == "reword":
            self.wordings = self.wordings - {pin["text"]} | {change["text"]}

    def check(self):
        parties = self.campaign.parties.listed()
        for party in parties:
            latest = party.entries.order_by("number").values_list("id", flat=True).last()
            state = (load_party(party), read_chart(party))
            assert self.states.setdefault((party.pk, latest), state) == state, party.name
            if party.pk not in self.followers:
                self.followers[party.pk] = Follower(PartyClient(self.referee, party))
        notes = Note.objects.filter(party__in=parties)
        assert {str(id): text for id, text in notes.values_list("id", "text")} == self.notes
        pins = list(Pin.objects.filter(audience__party__in=parties).values_list("audience", "text"))
        assert len(pins) == len(set(pins))
        assert {text for text in self.wordings if text.split()[0] not in self.removed} <= {text for _, text in pins}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_play_loses_nothing(db, ruleset, seed):
    game = Game(ruleset, f"{ruleset} {seed}")
    own = [kind.type_name() for kind in (SetPace, SetMode, DoActivity) if game.campaign.game.takes(kind)]
    wanted = {"undo", "split", "join", "open_skirmish", *own}
    for step in range(1, 4 * STEPS):
        game.step()
        game.check()
        if step >= STEPS and wanted <= set(+game.done):
            break
    assert wanted - set(+game.done) == set()
    assert not Order.objects.filter(status="failed").exists()
    for party in game.campaign.parties.listed():
        game.followers[party.pk].assert_equal_to_a_fresh_read()

    copy = imported(exported(game.campaign)).campaign
    ours, theirs = comparable(game.campaign, IdMap(game.campaign.pk, copy.pk).id), comparable(copy)
    for section in ours.keys() - {"seats"}:  # the copy has gained a seat for its owner
        assert theirs[section] == ours[section], section


class PlayersEyes(PartyClient):
    """A referee who reads what one party's players do, wherever their seats have gone."""

    def url(self, name, /, **parts):
        return super().url(name, **parts) + "?as=player" * (name in ("api-party", "api-chart", "api-log"))

    def feed(self, after=0):
        return self.get("api-party-feed", {"after": after}).json()["results"]


class CurtainedGame(Game):
    """The curtain has dice of its own, so that a game with it down is given the same orders as one with it up."""

    def __init__(self, ruleset, seed, down):
        super().__init__(ruleset, seed)
        self.stagehand, self.down, self.released = random.Random(seed), down, Counter()
        for party in self.campaign.parties.all() if down else ():
            PartyClient(self.referee, party).play("adjust_party", curtain=True)

    def write(self, seat, view):
        """Pins pass between parties only on release, so they are written when the players are up to date."""
        if self.random.random() < 0.25:
            self.release_all()
            super().write(seat, view)

    def house_rule(self, seat, view):
        self.release_all()
        super().house_rule(seat, view)

    def release_all(self):
        while behind := list(self.campaign.parties.behind()):
            codes = {PartyClient(self.referee, party).order("release")["code"] for party in behind}
            assert codes - {"other_party_behind"} == {None}

    def release_some(self):
        behind = list(self.campaign.parties.behind())
        if behind and self.stagehand.random() < 0.4:
            seat = PartyClient(self.referee, self.stagehand.choice(behind))
            line = self.stagehand.choice(seat.get("api-held-lines").json()["results"][:12])
            code = seat.order("release", through=line["entry"], line=line["line"])["code"]
            assert code in (None, "other_party_behind")
            self.released[line["line"] > 1] += not code

    def check(self):
        """Players have the party and the chart just as they stood after the last entry that they have whole."""
        for party in self.campaign.parties.listed():
            for reader, entries in (
                (party, party.entries),
                (party.as_released(), party.entries.filter(held__isnull=True)),
            ):
                if reader.state != "undone" and not (reader.shown and party.entries.filter(held__told__gt=0)):
                    latest = entries.order_by("number").values_list("id", flat=True).last()
                    state = (replace(load_party(reader), curtain=False), read_chart(reader))
                    assert self.states.setdefault((party.pk, latest), state) == state, party.name
            if party.pk not in self.followers and party.as_released().state != "undone":
                self.followers[party.pk] = Follower(PlayersEyes(self.referee, party))

    def what_players_have(self):
        have = {"seats": self.seats()}
        for party in self.campaign.parties.listed():
            eyes = PlayersEyes(self.referee, party)
            pins = sorted(party.audience.pins.values_list("text", "column", "row", "true_column"), key=str)
            readers = [sorted(map(str, each.all())) for each in (party.readers, party.witnesses)]
            known = (eyes.view() | {"seq": 0, "last_order": 0}, eyes.chart(), eyes.log(), pins, readers)
            have[party.name] = UUID.sub("", str(known))
        return have


@pytest.mark.parametrize("seed", SEEDS)
def test_once_all_is_released_players_have_what_they_would_have_with_no_curtain(db, seed):
    ruleset = list(RULESETS)[seed % len(RULESETS)]
    plain, curtained = games = [CurtainedGame(ruleset, f"curtain {seed}", down) for down in (False, True)]
    for _ in range(STEPS // 2):
        for game in games:
            game.step()
        curtained.check()
        curtained.release_some()
    curtained.release_all()

    assert (curtained.done, len(curtained.released)) == (plain.done, 2)
    assert not Order.objects.filter(status="failed").exists()
    assert curtained.what_players_have() == plain.what_players_have()
    for party in curtained.campaign.parties.listed().filter(pk__in=curtained.followers):
        curtained.followers[party.pk].assert_equal_to_a_fresh_read()
