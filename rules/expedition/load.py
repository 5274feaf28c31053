"""Who carries what, and how fast that lets them go."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rules.core.members import Member
from rules.core.stores import Stores
from rules.expedition.numbers import Load, Numbers

_ANY_LOAD = 10**12
_BONUS_FROM = ((18, 3), (16, 2), (13, 1), (9, 0), (6, -1), (4, -2))


class Burden(NamedTuple):
    load: Fraction
    speed: int
    undrawn: bool = False


def ability_bonus(score: int) -> int:
    return next((bonus for least, bonus in _BONUS_FROM if score >= least), -3)


def is_vehicle(rules: Numbers, member: Member) -> bool:
    return member.kind in rules.kinds and rules.kinds[member.kind].team > 0


def mounts(members: Sequence[Member]) -> dict[str, Member]:
    """Each rider's mount, by the rider's key. Someone whose mount has fallen walks."""
    if not any(member.rides for member in members):
        return {}
    marching = {member.key: member for member in members if member.marches}
    return {key: marching[rider.rides] for key, rider in marching.items() if rider.rides in marching}


def weigh(load: Load, stores: Stores) -> Fraction:
    weight = (stores.food + stores.water) * load.item + (stores.containers - stores.water) * load.empty_container
    return sum((item.weight + Fraction(item.coins, load.coins_a_stone) for item in stores.cargo), weight)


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


def share_load(rules: Numbers, members: Sequence[Member], stores: Stores) -> dict[str, Burden]:
    """Each marching member's burden by key, with the stores shared so that the party is as fast as it can be."""
    riding, weight = mounts(members), weigh(rules.load, stores)
    parts = _parts_of_a_stone(rules, members, weight)
    body = _whole(rules.load.body, parts)
    people = [(_whole(band.stone, parts), band.speed) for band in rules.load.bands]
    bearers = {m.key: _bearer(rules, m, people, parts) for m in members if m.marches and m.key not in riding}
    riders = [member for member in members if member.key in riding]
    for rider in riders:
        bearers[riding[rider.key].key].load += body + _whole(rider.gear, parts)
    _harness(rules, list(bearers.values()))
    carried = sum(member.status == "carried" for member in members)
    _spread(list(bearers.values()), _whole(weight, parts) + carried * body)
    burdens = {key: Burden(Fraction(b.load, parts), b.speed, b.undrawn) for key, b in bearers.items()}
    return burdens | {rider.key: Burden(rider.gear, burdens[riding[rider.key].key].speed) for rider in riders}


def _parts_of_a_stone(rules: Numbers, members: Sequence[Member], stores: Fraction) -> int:
    kinds = [rules.kinds[member.kind] for member in members if member.kind in rules.kinds]
    weights = [stores, rules.load.body, *(band.stone for band in rules.load.bands), *(m.gear for m in members)]
    weights += [limit for kind in kinds for limit in (kind.full, kind.most)]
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
        bands.append((max(most + ability_bonus(member.strength) * parts, bands[-1][0]), speed))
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


def _spread(bearers: list[_Bearer], weight: int) -> None:
    if not bearers:
        return
    carriers = [bearer for bearer in bearers if bearer.takes_stores] or bearers
    speeds = sorted({speed for bearer in bearers for _, speed in bearer.bands}, reverse=True)
    best = min(bearer.speed for bearer in bearers)
    pace = next((s for s in speeds if s <= best and sum(bearer.room(s) for bearer in carriers) >= weight), 0)
    for bearer, speed in _loading_order(carriers, [speed for speed in speeds if speed >= pace]):
        if not weight:
            return
        taken = min(weight, bearer.room(speed))
        bearer.load += taken
        weight -= taken
    carriers[-1].load += weight


def _loading_order(carriers: list[_Bearer], speeds: list[int]) -> Iterator[tuple[_Bearer, int]]:
    """Animals before people, and within each, nobody is slowed while another has room to spare."""
    for people in (False, True):
        group = [bearer for bearer in carriers if bearer.member.is_person == people]
        yield from ((bearer, speed) for speed in speeds for bearer in group)


def flies(rules: Numbers, member: Member, riding: Mapping[str, Member]) -> bool:
    bearer = riding.get(member.key, member)
    return bearer.flies or (bearer.kind in rules.kinds and rules.kinds[bearer.kind].flies)
