"""A party as it stands, for players through `secrecy`, and for referees with the truth added."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import ceil

from rules.core import schemas, secrecy
from rules.core.caches import Cache, KnownCache
from rules.core.calendar import Calendar
from rules.core.hexes import Layout
from rules.core.orders import ForceMarch
from rules.core.outcome import Event
from rules.core.party import Exact
from rules.core.standing import Action, Odds, Pace, Standing
from rules.core.words import counted, doing, listed
from rules.expedition.activities import activity_actions, jobs_today
from rules.expedition.boats import boat_of, mode_actions
from rules.expedition.caches import caches_here
from rules.expedition.evasion import evasion_odds
from rules.expedition.movement import Purses, day_mp, movement, tariff
from rules.expedition.moves import refusal_to_force, steps_in_reach
from rules.expedition.paces import pace, pace_actions
from rules.expedition.phases import is_halted
from rules.expedition.resting import Resting, rest_owed
from rules.expedition.scene import Scene
from rules.expedition.step import Step
from rules.expedition.stragglers import as_the_town_believes, left_here
from rules.expedition.supplies import daily_need, days_left, days_of_supplies, rations_wanted
from rules.expedition.tracks import why_down
from rules.expedition.watches import watch
from rules.expedition.weather import sky, weather_name
from rules.skirmish.flanking import flanking_by_name
from rules.skirmish.reports import true_skirmish


def for_players(scene: Scene) -> schemas.PartyView:
    if scene.party.is_town:
        scene = Scene(scene.ruleset, scene.world, as_the_town_believes(scene.party))
    return secrecy.party_view(scene.party, _standing(scene), scene.layout, scene.world.calendar)


def for_referees(scene: Scene, known: schemas.PartyView) -> schemas.RefereePartyView:
    party = scene.party
    truth = {
        "curtain": party.curtain,
        "hex": scene.label(party.hex),
        "lost": party.lost is not None or scene.today.openly_lost,
        "believed_hex": known.hex,
        "trail": [scene.label(footprint.hex) for footprint in party.trail],
        "believed_trail": known.trail,
        "underway": (step := party.underway) and secrecy.underway_view(step.true_side, step.paid, scene.layout),
        "believed_underway": known.underway,
        "true_steps": _true_steps(scene, known.steps),
        "ask_for": party.ask_for,
        "encounter": _encounter(scene),
        "skirmish": (board := party.board) and true_skirmish(scene.rules.skirmish, board),
    }
    if party.encounters and not party.skirmish:
        truth["actions"] = [schemas.ActionView(**action._asdict()) for action in _referees_actions(scene)]
    return schemas.RefereePartyView.model_validate(dict(known) | truth)


def events_for_referees(events: Iterable[Event]) -> list[schemas.RefereeEventView]:
    return [
        schemas.RefereeEventView(
            type=event.type,
            text=event.text,
            hex=event.hex,
            secret=not event.public,
            about=secrecy.subject_view(event.about),
            rolls=[
                schemas.RefereeRollView(
                    **dict(secrecy.roll_view(roll)),
                    index=roll.index,
                    faces=list(roll.faces),
                    supplied=roll.supplied,
                    secret=not (roll.public and event.public),
                )
                for roll in event.rolls
            ],
        )
        for event in events
    ]


def cache_for_referees(cache: Cache, layout: Layout, calendar: Calendar) -> schemas.TrueCacheView:
    known = secrecy.cache_view(KnownCache(cache, cache.hex), layout)
    return schemas.TrueCacheView(**dict(known), left_by=cache.left_by, date=calendar.name(cache.date))


def _standing(scene: Scene) -> Standing:
    rules, party, march = scene.rules, scene.party, movement(scene)
    mp, paces = march.left(scene), _paces(scene)
    food_days, water_days = days_of_supplies(scene)
    of_steps = [warning for step in scene.ruleset.having(Step.warnings) for warning in step.warnings(scene)]
    return Standing(
        mp=int(mp),
        day_mp=int(march.day(scene)),
        unit=rules.clock.unit,
        one_unit=rules.clock.one or rules.clock.unit,
        food_unit=rules.supplies.food_unit,
        water_unit=rules.supplies.water_unit,
        left=rules.clock.amount(mp),
        watch=watch(scene),
        pace=pace(scene),
        rest_owed=rest_owed(scene),
        mode=scene.mode_id,
        boat=_boat(scene),
        weather_name=weather_name(scene),
        weather_words=sky(scene).words if party.weather else "",
        distance_unit=rules.encounters.distance_unit,
        paces={member.key: paces.get(member.key) or Pace() for member in party.members},
        sheets={member.key: {id: rules.value(member, id) for id in rules.sheet} for member in party.members},
        tracks=tuple(rules.tracks),
        stock={id: ware.name for id, ware in rules.stock.items()},
        holding_back=march.holding_back(scene) if party.travels else "",
        warnings=(*_warnings(scene, food_days, water_days), *of_steps) if party.travels else (),
        actions=tuple(_actions(scene)),
        steps={side: cost if cost is None else ceil(cost) for side, cost in _steps(scene, mp).items()},
        food_days=food_days,
        water_days=water_days,
        days_to_spoil=tuple(days_left(scene.rules.supplies, lot) for lot in party.stores.lots),
        at_market=scene.believed_settlement is not None,
        destination_name=_destination_name(scene),
        flanking=flanking_by_name(scene.rules.skirmish, party.board),
    )


def _boat(scene: Scene) -> schemas.BoatView | None:
    if not (boat := boat_of(scene)):
        return None
    moored = boat.moored
    return schemas.BoatView(
        mode=boat.mode,
        name=scene.rules.modes[boat.mode].name,
        state="afloat" if scene.afloat else "moored" if moored else "carried",
        hex=scene.label(moored.at.believed_hex) if moored and moored.map == scene.party.map else None,
    )


def _paces(scene: Scene) -> dict[str, Pace]:
    march, resting, left, jobs = movement(scene), scene.ruleset.one(Resting), Purses(scene).left, jobs_today(scene)
    paces = {member.key: Pace(job=jobs[member.key]) for member in scene.party.keyed(jobs)}
    for member in scene.party.marching:
        speed, load = march.speed_and_load(scene, member)
        paces[member.key] = Pace(
            mp=left(member),
            speed=speed,
            load=load,
            fatigue=resting.fatigue(scene, member) if resting else 0,
            owes_rest=resting.owes(scene, member) if resting else False,
            job=jobs.get(member.key),
        )
    return paces


def _steps(scene: Scene, mp: Exact) -> Mapping[int, Exact | None]:
    if not scene.party.travels or is_halted(scene):
        return {}
    return steps_in_reach(scene, mp) if scene.party.today else steps_in_reach(_ordinary(scene), day_mp(scene))


def _ordinary(scene: Scene) -> Scene:
    """In camp, a step's cost is for a morning whose weather nobody knows yet."""
    if scene.party.today:
        return scene
    morning = Scene(scene.ruleset, scene.world, replace(scene.party, weather=None))
    morning.chart = scene.chart
    return morning


def _destination_name(scene: Scene) -> str:
    charted = scene.charted(scene.party.destination) if scene.party.destination else None
    marks = sorted(charted.features, key=lambda mark: not mark.settled) if charted else []
    return marks[0].name if marks else ""


def _actions(scene: Scene) -> list[Action]:
    party = scene.party
    if party.encounters and not party.skirmish:
        return _encounter_actions(scene) if party.encounters[0].announced else []
    if not party.travels or is_halted(scene):
        return []
    pick_up = [Action("pick_up", "Pick up the cache")] if caches_here(scene) else []
    ways = [*pace_actions(scene), *mode_actions(scene)]
    if not party.today:
        return [Action("start_day", "Start the day"), *ways, *pick_up]
    of_steps = [action for step in scene.ruleset.having(Step.actions) for action in step.actions(scene)]
    can_force = scene.ruleset.takes(ForceMarch) and not refusal_to_force(scene)
    force = [Action("force_march", "Force the march")] * can_force
    return [*ways, *of_steps, *activity_actions(scene), *force, *pick_up, Action("end_day", "Make camp")]


def _encounter_actions(scene: Scene) -> list[Action]:
    encounter, steps = scene.party.encounters[0], scene.ruleset.having(Step.encounter_actions)
    return [action for step in steps for action in step.encounter_actions(scene, encounter)]


def _referees_actions(scene: Scene) -> list[Action]:
    announce = [] if scene.party.encounters[0].announced else [Action("announce", "Announce")]
    return [*announce, *_encounter_actions(scene), Action("close_encounter", "Close")]


def _warnings(scene: Scene, food_days: int | None, water_days: int | None) -> Iterable[str]:
    party = scene.party
    if not party.marching:
        yield "Nobody is marching. The referee adds members to the party."
    elif not party.people:
        yield f"No person is on their feet to lead {listed(member.name for member in party.marching)}."
    if down := [member for member in party.members if member.status == "down"]:
        yield f"{doing((member.name for member in down), 'is', 'are')} down at {why_down(scene.rules, down)}."
    if left := [member.name for member in left_here(scene)]:
        yield f"{doing(left, 'was', 'were')} left behind here."
    for what, days in (("Food", food_days), ("Water", water_days)):
        if days is not None and days <= scene.rules.journeys.low_supplies_days:
            yield f"{what} for {counted(days, 'day')} only." if days else f"Not enough {what.lower()} for a day."
    last_day = [lot for lot in party.stores.lots if days_left(scene.rules.supplies, lot) == 1]
    eaten = daily_need(scene)[0] if any(lot.kind == "fodder" for lot in last_day) else rations_wanted(scene)(1)
    if (wasted := sum(lot.count for lot in last_day) - eaten) > 0:
        yield f"{scene.rules.supplies.food(wasted)} will spoil after the next meal."


def _true_steps(scene: Scene, directions: Iterable[str]) -> dict[str, schemas.TrueStepView]:
    party, prices, steps = scene.party, tariff(_ordinary(scene)), {}
    ways: dict[int, tuple[int, Exact]] = {side: (side, 0) for side in range(6)}
    if underway := party.underway:
        # A step that has veered goes on by the order that began it, which so leads nowhere else.
        del ways[underway.side]
        ways[underway.true_side] = underway.side, underway.paid
    for side, (ordered, paid) in ways.items():
        if (direction := scene.layout.direction(ordered)) in directions:
            there = scene.world.place(hex := party.hex.step(side))
            due = prices(scene.here, there, side) if there else None
            cost = None if due is None else ceil(max(0, due - paid))
            steps[scene.label(hex)] = schemas.TrueStepView(direction=direction, cost=cost)
    return steps


def _encounter(scene: Scene) -> schemas.RefereeEncounterView | None:
    if not scene.party.encounters:
        return None
    encounter, *waiting = scene.party.encounters
    odds = evasion_odds(scene, encounter)
    return schemas.RefereeEncounterView(
        **dict(secrecy.encounter_view(encounter, scene.rules.encounters.distance_unit)),
        text=encounter.text,
        columns=[schemas.ColumnView(heading=heading, text=text) for heading, text in encounter.columns],
        appearing=encounter.appearing,
        speed=encounter.speed,
        reaction=encounter.reaction,
        announced=encounter.announced,
        guise=encounter.guise,
        evasion_target=odds.target if isinstance(odds, Odds) else None,
        evasion_dice=f"d{odds.sides}" if isinstance(odds, Odds) else None,
        evasion_under=isinstance(odds, Odds) and odds.under,
        evasion_percent=odds.percent if isinstance(odds, Odds) else 0,
        evasion_reasons=list(odds.reasons) if isinstance(odds, Odds) else [odds.detail],
        waiting=len(waiting),
    )
