"""Checks of each row, before it is stored."""

import json
import uuid
from collections import Counter

from django.db.models import Model

from campaigns.access.models import Campaign
from campaigns.feeds.models import Message
from campaigns.journal.models import Recap
from campaigns.lifecycle.archives.reader import ArchiveError, too_new
from campaigns.lifecycle.archives.validation.base import ANY_PARTY, read_as, require
from campaigns.lifecycle.archives.validation.edits import validate_patch
from campaigns.lifecycle.archives.validation.pictures import validate_handout, validate_recap, validate_tile
from campaigns.mapmaking.models import Patch
from campaigns.maps.alignment import Alignment
from campaigns.maps.models import Handout, Map, MapHex, Picture, Tile
from campaigns.maps.pixels import MEGAPIXELS
from campaigns.parties.models import Cache, Character, ChartedHex, Party
from campaigns.parties.released import Released
from campaigns.play import history
from campaigns.play.models import Ask, Entry, Order, Redo, Reminder, Wanderer
from campaigns.play.presenters import parties
from campaigns.play.schemas.asks import AskChoice
from campaigns.play.world import calendar_of
from rules.core import limits
from rules.core.chart import Charted
from rules.core.dice import parse_dice
from rules.core.house_rules import HouseRuleError, overlaid
from rules.core.members import PERSON
from rules.core.outcome import Played, Snapshot
from rules.core.stores import Stores
from rules.core.wanderers import WandererSheet, why_too_long
from rules.rulesets import RULESETS, custom_file, read_order, ruleset_from
from rules.rulesets.carrying import HouseRule
from rules.rulesets.errors import RulesetError
from rules.rulesets.files import CUSTOM

_TOO_MANY_HEXES = f"a map is limited to {limits.HEXES_ON_A_MAP:,} hexes"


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
                validate_tile(row, self.pictures[row.picture_id])
            case Handout():
                self.handouts += 1
                most = limits.HANDOUTS_IN_A_CAMPAIGN
                require(self.handouts <= most, f"a campaign is limited to {most:,} pictures")
                validate_handout(row)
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
                validate_recap(row)
            case Patch():
                validate_patch(row)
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


def _not_newer(version: int, ours: int) -> None:
    if version > ours:
        raise too_new(f"some of its history is in version {version}")


def _sides(charted: Charted) -> None:
    sides = [path.side for path in charted.paths] + [barrier.side for barrier in charted.barriers]
    require(all(0 <= side < 6 for side in sides), "a hex's sides are numbered 0 to 5")
