"""Who carries what, and how fast that lets them go."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from rules.core.members import Member, Status, Value
from rules.core.stores import Cargo, Stores
from rules.expedition.numbers import Load, Numbers
from rules.expedition.ruleset import Ruleset

_MOUNT = attrgetter("rides")
_ANY_LOAD = 10**12
_BURDENS_KEPT = 5_000
_BONUS_FROM = ((18, 3), (16, 2), (13, 1), (9, 0), (6, -1), (4, -2))

Build = tuple[str, str, Status, str | None, Value | None, Fraction, int | None, bool]


def build_of(member: Member) -> Build:
    """All that loads and the costs of steps depend on."""
    m = member
    return m.key, m.kind, m.status, m.rides, m.sheet.get("str"), m.gear, m.speed, m.flies


def _built(build: Build) -> Member:
    key, kind, status, rides, strength, gear, speed, flies = build
    sheet = {} if strength is None else {"str": strength}
    return Member(
        key=key, name="", kind=kind, status=status, rides=rides, sheet=sheet, gear=gear, speed=speed, flies=flies
    )


class Burden(NamedTuple):
    speed: int
    parts: int
    """Of the load, which is seldom asked for."""
    parts_of_a_stone: int
    undrawn: bool = False

    @property
    def load(self) -> Fraction:
        return Fraction(self.parts, self.parts_of_a_stone)


def ability_bonus(score: int) -> int:
    return next((bonus for least, bonus in _BONUS_FROM if score >= least), -3)


def is_vehicle(rules: Numbers, member: Member) -> bool:
    return member.kind in rules.kinds and rules.kinds[member.kind].team > 0


def mounts(members: Sequence[Member]) -> dict[str, Member]:
    """Each rider's mount, by the rider's key. Someone whose mount has fallen walks."""
    if not any(map(_MOUNT, members)):
        return {}
    marching = {member.key: member for member in members if member.marches}
    return {key: marching[rider.rides] for key, rider in marching.items() if rider.rides in marching}


def weigh(load: Load, stores: Stores) -> Fraction:
    weight = (stores.food + stores.water) * load.item + (stores.containers - stores.water) * load.empty_container
    return sum((item.weight + Fraction(item.coins, load.coins_per_stone) for item in stores.cargo), weight)


@dataclass(slots=True)
class _Bearer:
    """Its weights are whole numbers of a unit that divides them all, since sums of fractions are slow."""

    member: Member
    bands: list[tuple[int, int]]
    """The most load at each speed, fastest first."""
    load: int
    takes_stores: bool
    undrawn: bool = False

    @property
    def speed(self) -> int:
        for most, speed in self.bands:
            if self.load <= most:
                return 0 if self.undrawn else speed
        return 0

    def room(self, speed: int) -> int:
        """What more it can take without falling below `speed`, or, if it is slower already, without slowing."""
        floor = min(speed, self.speed)
        for most, at in reversed(self.bands):
            if at >= floor:
                return max(most - self.load, 0)
        return 0


class Train:
    """The party with its gear, riders and teams, ready to take up the food and water that change every day."""

    def __init__(self, rules: Numbers, members: Sequence[Member], cargo: tuple[Cargo, ...]) -> None:
        load, riding, goods = rules.load, mounts(members), weigh(rules.load, Stores(cargo=cargo))
        self._parts = parts = _parts_of_a_stone(rules, members, goods)
        self._item, self._empty_container = _whole(load.item, parts), _whole(load.empty_container, parts)
        body = _whole(load.body, parts)
        people = [(_whole(band.stone, parts), band.speed) for band in load.bands]
        bearers = {m.key: _bearer(rules, m, people, parts) for m in members if m.marches and m.key not in riding}
        self._riders = [(m.key, riding[m.key].key, _whole(m.gear, parts)) for m in members if m.key in riding]
        for _, mount, gear in self._riders:
            bearers[mount].load += body + gear
        self._bearers = list(bearers.values())
        _harness(rules, self._bearers)
        self._speeds = sorted({speed for bearer in self._bearers for _, speed in bearer.bands}, reverse=True)
        self._best = min((bearer.speed for bearer in self._bearers), default=0)
        self._goods = _whole(goods, parts) + body * sum(member.status == "carried" for member in members)
        # The runs of a forecast carry the same weights again and again.
        self._burdens = lru_cache(maxsize=1 + _BURDENS_KEPT // (len(members) or 1))(self._share)

    def share(self, stores: Stores) -> dict[str, Burden]:
        """Each marching member's burden by key, with the stores shared so that the party is as fast as it can be."""
        weight = (stores.food + stores.water) * self._item + (stores.containers - stores.water) * self._empty_container
        return self._burdens(weight)

    def _share(self, weight: int) -> dict[str, Burden]:
        bearers = [_Bearer(b.member, b.bands, b.load, b.takes_stores, b.undrawn) for b in self._bearers]
        if bearers:
            self._spread([bearer for bearer in bearers if bearer.takes_stores] or bearers, self._goods + weight)
        burdens = {b.member.key: Burden(b.speed, b.load, self._parts, b.undrawn) for b in bearers}
        for rider, mount, gear in self._riders:
            burdens[rider] = Burden(burdens[mount].speed, gear, self._parts)
        return burdens

    def _spread(self, carriers: list[_Bearer], weight: int) -> None:
        possible = (speed for speed in self._speeds if speed <= self._best)
        pace = next((speed for speed in possible if sum(bearer.room(speed) for bearer in carriers) >= weight), 0)
        for bearer, speed in _loading_order(carriers, [speed for speed in self._speeds if speed >= pace]):
            if not weight:
                return
            taken = min(weight, bearer.room(speed))
            bearer.load += taken
            weight -= taken
        carriers[-1].load += weight


@lru_cache(maxsize=16)
def train_of(ruleset: Ruleset, builds: tuple[Build, ...], cargo: tuple[Cargo, ...]) -> Train:
    """Several are kept, so that a run of a forecast in which someone falls does not cost the next run its sums."""
    return Train(ruleset.rules, list(map(_built, builds)), cargo)


def _parts_of_a_stone(rules: Numbers, members: Sequence[Member], cargo: Fraction) -> int:
    load, kinds = rules.load, [rules.kinds[member.kind] for member in members if member.kind in rules.kinds]
    weights = [cargo, load.item, load.empty_container, load.body, *(band.stone for band in load.bands)]
    weights += [member.gear for member in members] + [limit for kind in kinds for limit in (kind.full, kind.most)]
    return lcm(*{weight.denominator for weight in weights})


def _whole(stone: Fraction, parts: int) -> int:
    return stone.numerator * parts // stone.denominator


def _bearer(rules: Numbers, member: Member, people: list[tuple[int, int]], parts: int) -> _Bearer:
    load, kind = rules.load, rules.kinds.get(member.kind)
    if member.speed is not None:
        bands = [(_ANY_LOAD * parts, member.speed)]
    elif kind:
        overloaded = _whole(load.overloaded_speed, kind.speed)
        bands = [(_whole(kind.full, parts), kind.speed), (_whole(kind.most, parts), overloaded)]
    else:
        *bands, (most, speed) = people
        bands.append((max(most + ability_bonus(rules.number(member, "str", 10)) * parts, bands[-1][0]), speed))
    return _Bearer(member, bands, _whole(member.gear, parts), takes_stores=not kind or bool(kind.most))


def _harness(rules: Numbers, bearers: list[_Bearer]) -> None:
    """An animal in harness carries no stores, and a vehicle with too small a team stands still."""
    vehicles = [bearer for bearer in bearers if is_vehicle(rules, bearer.member) and bearer.member.speed is None]
    if not vehicles:
        return
    kinds = rules.kinds
    free = [bearer for bearer in bearers if bearer.member.kind in kinds and kinds[bearer.member.kind].pull]
    free.sort(key=lambda bearer: (kinds[bearer.member.kind].pull, -bearer.load))
    for vehicle in vehicles:
        wanted = kinds[vehicle.member.kind].team
        while free and wanted > 0:
            animal = free.pop()
            animal.takes_stores = False
            wanted -= kinds[animal.member.kind].pull
        vehicle.undrawn = wanted > 0


def _loading_order(carriers: list[_Bearer], speeds: list[int]) -> Iterator[tuple[_Bearer, int]]:
    """Animals before people, and within each, nobody is slowed while another has room to spare."""
    for people in (False, True):
        group = [bearer for bearer in carriers if bearer.member.is_person == people]
        for speed in speeds:
            for bearer in group:
                yield bearer, speed


def unladen_speed(rules: Numbers, member: Member) -> int:
    if member.speed is not None:
        return member.speed
    return rules.kinds[member.kind].speed if member.kind in rules.kinds else rules.load.light.speed


def flies(rules: Numbers, member: Member, riding: Mapping[str, Member]) -> bool:
    bearer = riding.get(member.key, member)
    return bearer.flies or (bearer.kind in rules.kinds and rules.kinds[bearer.kind].flies)
