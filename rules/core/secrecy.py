"""Everything that players get is built here, field by field, from their chart and believed position.

Nothing is copied wholesale, so a new field of the party stays secret until it is named in this module.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace

from rules.core import schemas
from rules.core.caches import KnownCache
from rules.core.calendar import Calendar
from rules.core.chart import ChartChanges, Charted
from rules.core.dice import Roll
from rules.core.hexes import Hex, Layout
from rules.core.members import Member
from rules.core.outcome import Event, Subject
from rules.core.party import Encounter, Exact, Footprint, Party
from rules.core.skirmish import Creature, Skirmish
from rules.core.standing import Standing


def charted_view(charted: Charted, layout: Layout) -> schemas.ChartedView:
    return schemas.ChartedView(
        terrain=charted.terrain,
        known=charted.known,
        description=charted.description,
        paths=[schemas.PathView(kind=path.kind, direction=layout.direction(path.side)) for path in charted.paths],
        barriers=[
            schemas.BarrierView(kind=barrier.kind, direction=layout.direction(barrier.side), crossing=barrier.crossing)
            for barrier in charted.barriers
        ],
        features=[schemas.MarkView(name=mark.name, kind=mark.kind, text=mark.text) for mark in charted.features],
    )


def chart_news(before: ChartChanges, after: ChartChanges, layout: Layout) -> dict[str, schemas.ChartedView | None]:
    """The hexes that look different now. They are filtered first and compared after, and come in label order."""
    news = {}
    for hex, charted in after.items():
        old, new = (charted_view(entry, layout) if entry else None for entry in (before.get(hex), charted))
        if old != new:
            news[layout.label(hex)] = new
    return dict(sorted(news.items()))


def recalled_steps(steps: Iterable[Footprint], *, bearings_since: bool) -> list[Hex]:
    """Where the party believes that it went, which is the truth once it has been told that it was lost."""
    return [step.hex if bearings_since else step.believed_hex for step in steps]


def roll_view(roll: Roll) -> schemas.RollView:
    return schemas.RollView(
        name=roll.name,
        dice=roll.dice,
        total=roll.total,
        modifiers=[schemas.ModifierView(reason=reason, amount=amount) for reason, amount in roll.modifiers],
        result=roll.result,
        target=roll.target,
        text=roll.text,
    )


def subject_view(subject: Subject | None) -> schemas.SubjectView | None:
    return schemas.SubjectView(kind=subject.kind, id=subject.id) if subject else None


def event_views(events: Iterable[Event]) -> list[schemas.EventView]:
    return [
        schemas.EventView(
            type=event.type,
            text=event.text,
            hex=event.hex,
            rolls=[roll_view(roll) for roll in event.rolls if roll.public],
            about=subject_view(event.about),
        )
        for event in events
        if event.public
    ]


def party_view(party: Party, standing: Standing, layout: Layout, calendar: Calendar) -> schemas.PartyView:
    names = {member.key: member.name for member in party.members}
    left_in = {each.member: layout.label(each.believed_hex) for each in party.left_behind if each.map == party.map}
    stores = party.stores
    return schemas.PartyView(
        name=party.name,
        kind=party.kind,
        state=party.state,
        keeps_chart=party.keeps_chart,
        day=party.day,
        date=calendar.name(party.date),
        date_number=party.date,
        weekday=calendar.weekday(party.date),
        feasts=calendar.feasts_on(party.date),
        moons=[schemas.MoonView(name=moon.name, phase=moon.phase(party.date)) for moon in calendar.moons],
        phase=party.phase,
        hex=layout.label(party.believed_hex),
        weather=party.weather,
        weather_name=standing.weather_name,
        weather_words=standing.weather_words,
        season=calendar.season(party.date),
        watch=standing.watch,
        pace=standing.pace,
        underway=party.underway and underway_view(party.underway.side, party.underway.paid, layout),
        doing=_named(party, party.today.fortune.doing if party.today else {}),
        unit=standing.unit,
        one_unit=standing.one_unit,
        food_unit=standing.food_unit,
        water_unit=standing.water_unit,
        left=standing.left,
        mp=standing.mp,
        day_mp=standing.day_mp,
        resting=bool(party.today and party.today.resting),
        heading=layout.direction(party.today.heading) if party.today and party.today.heading is not None else None,
        rest_owed=standing.rest_owed,
        food=stores.food,
        water=stores.water,
        containers=stores.containers,
        food_days=standing.food_days,
        water_days=standing.water_days,
        coins=party.coins,
        members=[_member_view(party, member, standing, names, left_in, calendar) for member in party.members],
        guide=names.get(party.guide or ""),
        mode=standing.mode,
        boat=standing.boat,
        supplies=[
            schemas.LotView(
                kind=lot.kind, quality=lot.quality, count=lot.count, date=calendar.name(lot.date), spoils_in=n
            )
            for lot, n in zip(stores.lots, standing.days_to_spoil, strict=True)
        ],
        stock=[
            schemas.StockView(id=id, name=name, count=stores.stock.get(id, 0)) for id, name in standing.stock.items()
        ],
        cargo=[
            schemas.CargoView(name=item.name, weight=float(item.weight), coins=item.coins, value=item.value)
            for item in stores.cargo
        ],
        caches=[cache_view(known, layout) for known in party.caches if known.cache.map == party.map],
        standing_orders=_standing_orders_view(party),
        destination=_destination_view(party, standing.destination_name, layout),
        direct_orders=party.direct_orders,
        at_market=standing.at_market,
        holding_back=standing.holding_back,
        warnings=list(standing.warnings),
        actions=[schemas.ActionView(**action._asdict()) for action in standing.actions],
        steps={layout.direction(side): cost for side, cost in standing.steps.items()},
        showing=party.showing,
        trail=[layout.label(footprint.believed_hex) for footprint in party.trail],
        encounter=_known_encounter(party.encounters[0], standing.distance_unit) if party.encounters else None,
        skirmish=skirmish_view(board, standing.flanking) if (board := party.board) else None,
    )


def underway_view(side: int, paid: Exact, layout: Layout) -> schemas.UnderwayView:
    return schemas.UnderwayView(direction=layout.direction(side), paid=float(paid) if paid % 1 else int(paid))


def skirmish_view(skirmish: Skirmish, flanking: Mapping[str, int]) -> schemas.SkirmishView:
    known = skirmish.known
    return schemas.SkirmishView(
        columns=known.columns,
        rows=known.rows,
        ground=dict(sorted(known.ground.items())),
        climbable=list(known.climbable),
        switches=asdict(known.switches),
        round=known.round,
        turn=known.acting.name if known.acting else None,
        creatures=[creature_view(creature, known, flanking[creature.name]) for creature in known.in_order],
    )


def creature_view(creature: Creature, skirmish: Skirmish, flanking: int) -> schemas.CreatureView:
    label, in_party = skirmish.layout.label(creature.spot.hex), creature.member is not None
    return schemas.CreatureView(
        name=creature.name,
        side=creature.side,
        hex=label,
        height=creature.spot.height,
        clearance=creature.spot.height - skirmish.ground.get(label, 0),
        ts=creature.ts,
        max_ts=creature.max_ts,
        hp=creature.hp if in_party else None,
        max_hp=creature.max_hp if in_party else None,
        damage=creature.damage if in_party else 0,
        down=creature.down,
        traits=list(creature.traits),
        flanking=flanking,
        initiative=creature.initiative,
        acted=creature.acted,
        in_party=in_party,
    )


def encounter_view(encounter: Encounter, unit: str) -> schemas.EncounterView:
    return schemas.EncounterView(
        name=encounter.name,
        number=encounter.number,
        distance=encounter.distance,
        distance_unit=unit,
        time=encounter.time or "day",
        guard=encounter.guard or None,
        surprised=encounter.surprised,
        separated=list(encounter.separated),
        fled=encounter.fled,
        caught=encounter.caught,
    )


def _known_encounter(encounter: Encounter, unit: str) -> schemas.EncounterView | None:
    if encounter.announced:
        return encounter_view(encounter, unit)
    return encounter_view(replace(encounter, name=encounter.guise, number=0), unit) if encounter.guise else None


def _member_view(
    party: Party,
    member: Member,
    standing: Standing,
    names: Mapping[str, str],
    left_in: Mapping[str, str],
    calendar: Calendar,
) -> schemas.MemberView:
    pace = standing.paces[member.key]
    return schemas.MemberView(
        **standing.sheets[member.key],
        name=member.name,
        kind=member.kind,
        player=member.player,
        status=member.status,
        mp=pace.mp,
        speed=pace.speed,
        load=round(float(pace.load), 2),
        hp=member.hp,
        max_hp=member.max_hp,
        damage=member.damage,
        fatigued=pace.fatigue > 0,
        fatigue=pace.fatigue,
        owes_rest=pace.owes_rest,
        job=pace.job,
        tracks={name: member.tracks.get(name, 0) for name in standing.tracks if member.is_person},
        hungry_days=member.hungry_days,
        thirsty_days=member.thirsty_days,
        hireling=member.hireling,
        morale=member.morale if member.hireling else None,
        level=member.level,
        xp=member.xp,
        gear=str(member.gear),
        fixed_speed=member.speed,
        flies=member.flies,
        rides=names.get(member.rides or ""),
        left_in=left_in.get(member.key) if member.status == "left" else None,
        home_since=None if member.home_on is None else calendar.name(member.home_on),
        home_on=member.home_on,
    )


def cache_view(known: KnownCache, layout: Layout) -> schemas.CacheView:
    stores = known.cache.stores
    return schemas.CacheView(
        hex=layout.label(known.believed_hex),
        food=stores.food,
        water=stores.water,
        containers=stores.containers,
        cargo=[item.name for item in stores.cargo],
        missed=known.missed_in is not None,
    )


def _destination_view(party: Party, name: str, layout: Layout) -> schemas.DestinationView | None:
    if party.destination is None or party.destination == party.believed_hex:
        return None
    label = layout.label(party.destination)
    return schemas.DestinationView(hex=label, name=name or label)


def _standing_orders_view(party: Party) -> schemas.StandingOrdersView:
    orders = party.standing_orders
    duties = {"forage": orders.forage, "hunt": orders.hunt, "scout": orders.scout, "guard": orders.guard}
    return schemas.StandingOrdersView(
        **_named(party, duties),
        activities=_named(party, orders.activities),
        rest=orders.rest,
        camp_when_blocked=orders.camp_when_blocked,
    )


def _named(party: Party, keys: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    return {duty: [member.name for member in party.keyed(who)] for duty, who in keys.items()}
