"""One order being played: its dice, its events, and the party as it changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from rules.core.asks import THE_REFEREE, Answers, Ask, Call, Thrower, Unanswered
from rules.core.caches import Cache
from rules.core.chart import Charted
from rules.core.dice import Dice, Expression, Modifier, Roll, one_die, parse_dice
from rules.core.frozen import updated
from rules.core.hexes import Hex
from rules.core.limits import MEMBERS_IN_A_STAGE, STAGES_IN_A_DAY, WORK_IN_AN_ORDER
from rules.core.members import Member
from rules.core.orders import Giver, Order
from rules.core.outcome import Event, Gist, Leg, Outcome, Played, Progress, Snapshot, Stage, Subject
from rules.core.party import Footprint, Party, Today
from rules.core.refusal import Refusal
from rules.core.stores import Stores
from rules.core.world import Other, World
from rules.expedition.ruleset import Ruleset
from rules.expedition.scene import Scene

_AMOUNT = attrgetter("amount")
_WORK_OF_A_STEP = 10
_A_HANDFUL = 4


class Turn(Scene):
    logs = True
    """False in a forecast, which reads only the types of a few events. What is only for the log is then left out."""

    def __init__(
        self,
        ruleset: Ruleset,
        world: World,
        party: Party,
        order: Order,
        dice: Dice,
        by: Giver,
        answers: Answers | None = None,
    ) -> None:
        """Without `answers` nobody is asked for a roll, as in a forecast."""
        super().__init__(ruleset, world, party)
        self.by = by
        self.order = order
        self.salt = dice.nonce if order.fresh_dice else ""
        self.taken_back: tuple[str, ...] = ()
        self.events: list[Event] = []
        """Of the open leg."""
        self.steps: list[Footprint] = []
        self.keyed: list[Hex] = []
        """Of the whole order."""
        self._keyed_before = 0
        self.weather_roll: int | None = None
        self.caches: dict[str, Cache | None] = {}
        """Changes that the world's caches do not hold yet."""
        self.other: Turn | None = None
        self.shares_chart = False
        self.progress: Progress | None = None
        self.whole_days: tuple[Outcome, Played] | None = None
        """Those played so far and the rest of the order, in case today has to wait for dice."""
        self._answers = answers
        self.redo: Outcome | None = None
        self.redone: Outcome | None = None
        """The whole outcome, where the order is a redo."""
        self._partner: str | None = None
        self._caches_before: dict[str, Cache | None] = {}
        self._dice = dice
        self._rolls_made: dict[str, int] = {}
        self._tally: dict[str, int] | None = None
        """The party's `rolled`, once the open leg has a copy of its own to count in."""
        self._work = 0
        self._untold: tuple[Roll, ...] = ()
        self._legs: list[Leg] = []
        self._stages: list[Stage] = []
        self._party_before = party
        self._chart_before: dict[Hex, Charted | None] = {}
        self._ground_at_first: dict[Hex, Hashable] = {}

    def roll(
        self,
        name: str,
        dice: str | Expression,
        *,
        target: int | None = None,
        modifiers: Iterable[Modifier] = (),
        public: bool = False,
        under: bool = False,
        place: str = "",
        settled: int | None = None,
        by: Thrower = THE_REFEREE,
    ) -> Roll:
        """Roll, in secret unless `public`. The next event carries the roll.

        `place` keys a roll that is not the party's own, and `settled` is the total that it already has.
        """
        party, index, count = self.party, self._rolls_made.get(name, 0), self._count(name)
        self._rolls_made[name] = index + 1
        dice, expression = (dice, parse_dice(dice)) if isinstance(dice, str) else (dice.text, dice)
        supplied = self._supplied(name, index) if self.order.rolls else None
        faces: tuple[int, ...] = ()
        total = settled if supplied is None else supplied
        if self._answers and self.heeds(name):
            call, own = Call(name, dice, by, place), count
            if by.key:
                own = self._count(f"{name}/{by.key}")
            if total is None and (answer := self._answers.get(self._kept_by(call, own), dice)):
                total, faces = answer
                supplied = None if faces else total
            elif total is None and name in party.ask_for and not by.daily:
                raise Unanswered([self._ask(call, expression, count, own)])
        if total is None:
            total = self._dice.stand_ins.get(name)
        if total is None:
            faces = self._faces(name, expression, place, count)
            total = expression.total(faces)
            if len(faces) > _A_HANDFUL:
                self.count_work(len(faces) // _A_HANDFUL)
        elif not expression.can_show(total):
            raise _impossible(name, dice, expression, total)
        applied = tuple(filter(_AMOUNT, modifiers)) if modifiers else ()
        result = expression.result(total) + (sum(map(_AMOUNT, applied)) if applied else 0)
        roll = Roll(name, index, dice, total, result, faces, applied, target, supplied is not None, public, under)
        self._untold += (roll,)
        return roll

    def _count(self, name: str) -> int:
        """Counts a roll, and gives how many of its name came before it on this date."""
        tally = self._tally
        if tally is None or tally is not self.party.rolled:
            tally = self._tally = dict(self.party.rolled)
            self.party = updated(self.party, rolled=tally)
        count = tally.get(name, 0)
        tally[name] = count + 1
        return count

    def _supplied(self, name: str, index: int) -> int | None:
        totals = self.order.rolls.get(name, ())
        return totals[index] if index < len(totals) else None

    def _faces(self, name: str, dice: Expression, place: str, count: int) -> tuple[int, ...]:
        place = place or f"{self.party.key}/{self.party.date}/{count}"
        return self._dice.faces(f"{self.salt}/{place}/{name}", dice)

    def heeds(self, name: str) -> bool:
        """Whether people's own dice count for this roll. A town only hands `ask_for` on to its expeditions."""
        answers, party = self._answers, self.party
        return answers is not None and (name in party.ask_for or name in answers.names) and not party.is_town

    def call_for(self, calls: Iterable[Call]) -> None:
        """Ask for several rolls together, in the order in which they will be made."""
        if not self._answers or not self.party.ask_for or self.party.is_town:
            return
        asks, ahead = [], Counter[str]()
        for call in (call for call in calls if call.name in self.party.ask_for):
            name, by = call.name, call.by
            counted_as = f"{name}/{by.key}" if by.key else name
            rolled = {} if by.daily else self.party.rolled
            count, own = (rolled.get(each, 0) + ahead[each] for each in (name, counted_as))
            # How many of a daily roll's supplied totals are used up depends on the secret that it keeps.
            index = 0 if by.daily else self._rolls_made.get(name, 0) + ahead[name]
            ahead.update({name, counted_as})
            if self._supplied(name, index) is None and not self._answers.get(self._kept_by(call, own), call.dice):
                asks.append(self._ask(call, parse_dice(call.dice), count, own))
        if asks:
            raise Unanswered(asks)

    def _kept_by(self, call: Call, own: int) -> str:
        place = call.place or f"{self.party.key}/{self.party.date}/{call.by.key}/{own}"
        return f"{place}/{call.name}"

    def _ask(self, call: Call, dice: Expression, count: int, own: int) -> Ask:
        faces, by = self._faces(call.name, dice, call.place, count), call.by
        return Ask(self._kept_by(call, own), call.name, call.dice, faces, by.member, by.bonus, by.skill)

    def take_up(self, played: Played) -> None:
        """Play with the dice that this order had, and from the day that it had reached."""
        self.salt, self.progress = played.salt, played.progress
        self._rolls_made = dict(played.progress.rolls) if played.progress else {}

    def begin_leg(self, progress: Progress) -> None:
        """The next day of a long order, from which it can be taken up again."""
        self.close_leg()
        if self._answers and self.party.ask_for and self._legs:
            days = replace(self.outcome(), chart=dict(self.chart), caches=dict(self.caches))
            self.whole_days = days, replace(days.played, progress=replace(progress, rolls=dict(self._rolls_made)))

    def count_work(self, work: int | None = None) -> None:
        """A referee's file can list many steps, dice and words. With no `work`, a step that may touch every member."""
        self._work += len(self.party.members) + _WORK_OF_A_STEP if work is None else work
        if self._work > WORK_IN_AN_ORDER:
            limit = f"An order is limited to {WORK_IN_AN_ORDER:,} pieces of work, such as one step for one member"
            raise Refusal("too_much_work", f"{limit}. Go fewer days or hexes at a time.")

    def amount(self, name: str, dice: str, *, public: bool = False, by: Thrower = THE_REFEREE) -> int:
        """How many the dice give. A plain number needs no roll."""
        expression = parse_dice(dice)
        return max(0, self.roll(name, dice, public=public, by=by).result if expression.count else expression.least)

    def pick(self, name: str, choices: int) -> int:
        """One of several at random, counted from 0."""
        return self.roll(name, one_die(choices)).result - 1 if choices > 1 else 0

    def tell(
        self, type: str, text: str, hex: Hex | None = None, about: Subject | None = None, gist: Gist | None = None
    ) -> None:
        """Log what the players may read. Write it only from their chart and believed position."""
        self.events.append(Event(type, text, hex and self.layout.label(hex), self._untold, True, about, gist))
        self._untold = ()

    def confide(self, type: str, text: str, hex: Hex | None = None, about: Subject | None = None) -> None:
        """Log what is for referees alone."""
        self.events.append(Event(type, text, hex and self.layout.label(hex), self._untold, False, about))
        self._untold = ()

    def draw(self, hex: Hex, charted: Charted | None) -> None:
        """Change the chart."""
        old = self.charted(hex)
        if old != charted:
            self._chart_before.setdefault(hex, old)
            self.chart[hex] = charted
            self.redrawn[hex] = ground = charted and charted.ground
            if ground == self._ground_at_first.setdefault(hex, old and old.ground):
                del self.redrawn[hex]

    def caches_in(self, hex: Hex) -> list[Cache]:
        lying = {**{cache.key: cache for cache in self.world.caches(hex)}, **self.caches}
        return sorted((c for c in lying.values() if c and c.hex == hex), key=lambda cache: (cache.date, cache.key))

    def leave(self, cache: Cache) -> None:
        self._caches_before.setdefault(cache.key, None)
        self.caches[cache.key] = cache

    def lift(self, cache: Cache) -> None:
        self._caches_before.setdefault(cache.key, cache)
        self.caches[cache.key] = None

    def involve(self, other: Other) -> Turn:
        """A second party's part in this order. Each must log an event, so that either can undo it."""
        self.other = Turn(self.ruleset, other.world, other.party, self.order, self._dice, self.by)
        self._partner, self.other._partner = other.party.key, self.party.key
        return self.other

    def bring_forth(self, name: str) -> Turn:
        """Make a second party here, with nothing but a copy of this one's charts."""
        party = Party(key=self.world.vacancy(), name=name, map=self.party.map, hex=self.party.hex, state="undone")
        new, self.shares_chart = self.involve(Other(self.world, party)), True
        new.party = replace(party, state="active")
        return new

    def set_today(self, today: Today) -> None:
        self.party = updated(self.party, today=today)

    def set_fortune(self, **changes: Any) -> None:
        self.set_today(updated(self.today, fortune=replace(self.today.fortune, **changes)))

    def set_stores(self, stores: Stores) -> None:
        self.party = updated(self.party, stores=stores)

    def set_members(self, changed: Iterable[Member]) -> None:
        if not (by_key := {member.key: member for member in changed}):
            return
        if (members := tuple([by_key.get(m.key, m) for m in self.party.members])) != self.party.members:
            self.party = updated(self.party, members=members)

    def set_count(self, name: str, count: int) -> None:
        self.party = updated(self.party, counts={**self.party.counts, name: count})

    def enter(self, world: World) -> None:
        """Go to another map, before anything is drawn on this one's chart."""
        assert not self.chart
        self.world, self.layout, self.land = world, world.layout, {}
        self.party = replace(self.party, map=world.key, dead_ends=(), destination=None, underway=None)

    def rewind(self, to: Snapshot, taken_back: Iterable[str]) -> None:
        self.party = self._party_before = replace(to.party, curtain=self.party.curtain, ask_for=self.party.ask_for)
        self.chart.update(to.chart)
        self.taken_back = tuple(taken_back)

    def reach_a_stage(self) -> None:
        """Behind the curtain, the players' map may come this far as soon as they have the lines so far."""
        party = self.party
        if not party.curtain or party.encounters or len(party.members) > MEMBERS_IN_A_STAGE:
            return
        lines = sum(event.public for event in self.events)
        if lines > (self._stages[-1].lines if self._stages else 0) and len(self._stages) < STAGES_IN_A_DAY:
            party = replace(party, destination=self._party_before.destination, showing=None)  # no line tells of these
            chart = {hex: self.chart[hex] for hex in self._chart_before}
            self._stages.append(Stage(lines=lines, party=party, chart=chart))

    def close_leg(self) -> None:
        """Make what has happened so far one step of undo."""
        assert not self._untold, "Every roll belongs to an event."
        if self.events:
            if self.party.showing and _outlook(self.party) != _outlook(self._party_before):
                self.party = replace(self.party, showing=None)
            before = Snapshot(party=self._party_before, chart=self._chart_before, caches=self._caches_before)
            after = Snapshot(party=self.party, chart={hex: self.chart[hex] for hex in self._chart_before})
            events, steps, self.steps = tuple(self.events), tuple(self.steps), []
            keyed, self._keyed_before = tuple(self.keyed[self._keyed_before :]), len(self.keyed)
            stages, self._stages = tuple(self._stages), []
            self._legs.append(
                Leg(
                    before=before,
                    after=after,
                    events=events,
                    steps=steps,
                    weather=self.weather_roll,
                    keyed=keyed,
                    stages=stages,
                )
            )
            self.events, self.weather_roll, self._party_before, self._chart_before = [], None, self.party, {}
            self._caches_before, self._tally = {}, None

    def outcome(self) -> Outcome:
        if self.redone:
            return self.redone
        self.close_leg()
        return Outcome(
            party=self.party,
            chart=self.chart,
            chart_of=self.world.key,
            played=Played(order=self.order.as_sent(), salt=self.salt, partner=self._partner, progress=self.progress),
            legs=tuple(self._legs),
            taken_back=self.taken_back,
            caches=self.caches,
            other=self.other.outcome() if self.other else None,
            shares_chart=self.shares_chart,
            redo=self.redo,
        )


class UnloggedTurn(Turn):
    """A forecast's. The same rules are played with the same dice, and nobody reads of it."""

    logs = False

    def roll(
        self,
        name: str,
        dice: str | Expression,
        *,
        target: int | None = None,
        modifiers: Iterable[Modifier] = (),
        public: bool = False,
        under: bool = False,
        place: str = "",
        settled: int | None = None,
        by: Thrower = THE_REFEREE,
    ) -> Roll:
        """Nobody supplies a total, is asked for one, or can change it later."""
        expression, count = parse_dice(dice) if isinstance(dice, str) else dice, self._count(name)
        total = self._dice.stand_ins.get(name) if settled is None else settled
        if total is None:
            faces = self._faces(name, expression, place, count)
            total = faces[0] if len(faces) == 1 else expression.total(faces)
            if len(faces) > _A_HANDFUL:
                self.count_work(len(faces) // _A_HANDFUL)
        elif not expression.can_show(total):
            raise _impossible(name, expression.text, expression, total)
        result = expression.result(total)
        for modifier in modifiers:
            result += modifier.amount
        return _bare_roll(total, result, target, under)

    def tell(
        self, type: str, text: str, hex: Hex | None = None, about: Subject | None = None, gist: Gist | None = None
    ) -> None:
        self.events.append(_bare_event(type, True))

    def confide(self, type: str, text: str, hex: Hex | None = None, about: Subject | None = None) -> None:
        self.events.append(_bare_event(type, False))


def _impossible(name: str, dice: str, expression: Expression, total: int) -> Refusal:
    return Refusal("impossible_roll", f"The {name} roll is {dice}: its dice show {expression.shows}, not {total}.")


@cache
def _bare_event(type: str, public: bool) -> Event:
    return Event(type, "", public=public)


@lru_cache(maxsize=1024)
def _bare_roll(total: int, result: int, target: int | None, under: bool) -> Roll:
    return Roll("", 0, "", total, result, target=target, under=under)


def _outlook(party: Party) -> Hashable:
    """A picture on show is put away when this changes. It is only what the players know, so that tells them nothing."""
    return party.state, party.map, party.believed_hex, party.day, bool(party.skirmish)
