"""The evening meal, and going without."""

from dataclasses import replace

from rules.core.frozen import updated
from rules.core.members import PERSON, Member
from rules.core.stores import Lot
from rules.core.words import counted, doing
from rules.expedition.numbers import Morale, Numbers
from rules.expedition.supplies import daily_need, fill_containers, soonest_first, spoil
from rules.expedition.turn import Turn
from rules.expedition.wounds import counted_first, wound


class _Pantry:
    def __init__(self, lots: list[Lot]) -> None:
        self._lots = lots
        self._left = [lot.count for lot in lots]
        self._shelves: dict[bool, list[int]] = {False: [], True: []}
        for n, lot in enumerate(lots):
            self._shelves[lot.kind == "fodder"].append(n)

    def holds(self, courses: tuple[bool, ...]) -> int:
        return sum(self._left[n] for fodder in courses for n in self._shelves[fodder])

    def serve(self, wanted: int, courses: tuple[bool, ...]) -> tuple[int, Lot | None]:
        """How much is served, and the last lot it came from. Each course is of fodder (True) or rations."""
        served, last = 0, None
        for fodder in courses:
            for n in self._shelves[fodder]:
                if share := min(wanted - served, self._left[n]):
                    self._left[n] -= share
                    served, last = served + share, self._lots[n]
                if served == wanted:
                    return served, last
        return served, last

    def leftovers(self) -> tuple[Lot, ...]:
        left = zip(self._lots, self._left, strict=True)
        return tuple([lot if count == lot.count else lot.with_count(count) for lot, count in left if count])


def take_supper(turn: Turn, *, dungeon: bool, at_an_inn: bool = False) -> None:
    """The meal, storing what is left, and spoilage."""
    if at_an_inn:
        turn.set_members(replace(m, hungry_days=0, thirsty_days=0, morale=0) for m in turn.party.members if m.present)
        fill_containers(turn)
    else:
        serve(turn, dungeon)
        _go_without(turn)
    spoil(turn, dungeon)


def serve(turn: Turn, dungeon: bool) -> None:
    found_water, in_full = turn.today.found_water, turn.rules.meal.in_full
    rules, stores, source = turn.rules, turn.party.stores, turn.ruleset.counts_water and turn.at_water
    source = source and any(member.present and turn.ruleset.need(member).water for member in turn.party.members)
    pantry = _Pantry(soonest_first(rules.supplies, stores.lots, dungeon))
    water, served, drinks = stores.water + found_water, [], turn.today.drinks
    present = (member for member in turn.party.members if member.present)
    for member in sorted(present, key=lambda m: m.kind != PERSON):
        need = turn.ruleset.need(member)
        courses = _courses(rules, member)
        eaten, lot = (0, None) if in_full and pantry.holds(courses) < need.food else pantry.serve(need.food, courses)
        thirst = 0 if source else max(0, need.water - drinks)
        drunk = 0 if in_full and water < thirst else min(water, thirst)
        water -= drunk
        morale = _morale(rules.meal.morale, member, lot) if turn.logs else member.morale  # no rule reads it
        if (fed := _fed(member, eaten < need.food, drunk < thirst, morale)) is not member:
            served.append(fed)
    turn.set_members(served)
    filled = source and water < stores.containers
    left = updated(
        stores, lots=pantry.leftovers(), water=stores.containers if source else min(water, stores.containers)
    )
    turn.set_stores(left)
    if not turn.logs:
        return
    drunk = stores.water + found_water - water
    units = turn.rules.supplies
    drink = " and drinks from the water here" if source else f" and drinks {units.water(drunk)}" if drunk else ""
    spilt = water - left.water if not source else 0
    more = " It fills its containers." * filled + f" There is no room for {units.water(spilt)}." * bool(spilt)
    eaten = stores.food - left.food
    if eaten or drink or more or rules.meal.small.food or any(daily_need(turn)):
        turn.tell("meal", f"The party eats {units.food(eaten) if eaten else 'nothing'}{drink}.{more}")


def _courses(rules: Numbers, member: Member) -> tuple[bool, ...]:
    if rules.grazes(member):
        return (True, False) if rules.meal.animals_eat_rations else (True,)
    return (False, True)


def _morale(morale: Morale, member: Member, lot: Lot | None) -> int:
    if not lot or not member.is_person:
        return member.morale
    effect: int = getattr(morale, "fodder" if lot.kind == "fodder" else lot.quality)
    return effect


def _fed(member: Member, hungry: bool, thirsty: bool, morale: int) -> Member:
    state = ((member.hungry_days + 1) * hungry, (member.thirsty_days + 1) * thirsty, morale)
    if state == (member.hungry_days, member.thirsty_days, member.morale):
        return member
    return updated(member, hungry_days=state[0], thirsty_days=state[1], morale=morale)


def _go_without(turn: Turn) -> None:
    meal, short = turn.rules.meal, [m for m in turn.party.members if (m.hungry_days or m.thirsty_days) and m.present]
    if not short:
        return
    damage: dict[str, int] = {}
    for days in sorted({member.hungry_days for member in short} - {0}):
        hungry = [member for member in short if member.hungry_days == days]
        harm = meal.hunger_damage if days >= meal.hunger_from_day else 0
        damage |= {member.key: harm for member in hungry}
        if turn.logs:
            who = doing((member.name for member in hungry), "has", "have")
            turn.tell(
                "hunger", f"{who} been short of food for {counted(days, 'day')}" + f": -{harm} hp" * bool(harm) + "."
            )
    for member in counted_first(member for member in short if member.thirsty_days):
        harm = turn.amount("thirst", meal.thirst_dice, public=True)
        damage[member.key] = damage.get(member.key, 0) + harm
        turn.tell("thirst", f"{member.name} is short of water" + f": -{harm} hp" * bool(harm) + ".")
    wound(turn, damage)
