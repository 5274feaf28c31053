"""The rules alone, in this process, on one core: no server and no database. Times are processor time.

The map is the generator's temperate region of 120 by 80 hexes, with its roads, rivers, landmarks and zones. The
party is six people and a mule under `acks`, whose speed follows from their load. All dice are rolled.

- Days: 200 treks of up to ten days over uncharted ground, from starts and in directions chosen by a seed. A day is
  `start_day`, `move` until one is refused or blocked, and `end_day`, with `rest` for the moves when it is due. Each is
  an order of its own, with its events and its undo record, and so is closing an encounter. The water is topped up
  each night, since the party cannot carry ten days of it.
- Forecasts: runs that last ten days on average, with everyone foraging. 250 are played, and the time is multiplied
  by four, which overstates it a little since later runs reuse the plans of earlier ones. The players' is over a chart
  of the whole map. The referee's is over the true map with nothing charted, so the party plans again as it learns. The
  clock stops when the odds are known; advice on what to buy comes later, and may play the runs again.
- Routes: the previews of twenty routes between hexes 100 apart, chosen by a seed, on a chart of the whole map. The
  referee's preview on the true map also plays the journey.
"""

import time
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import median

from campaigns.mapmaking.generator import generate
from rules.core.chart import look_at
from rules.core.hexes import format_label
from rules.core.orders import EndDay, Move, Rest, SetStandingOrders, StartDay, bare
from rules.core.referee_orders import CloseEncounter
from rules.core.refusal import Refusal
from rules.expedition.interpreter import found
from rules.expedition.scene import Scene
from rules.forecast.knowledge import as_players_know_it
from rules.forecast.question import Question
from rules.forecast.rehearsal import preview
from rules.forecast.schemas import Progress
from rules.scenario.form import Scenario
from rules.scenario.game import Game
from tests.benchmarks.figures import Row

WAYS = ("embedded",)
ALONE = True
COLUMNS, ROWS = 120, 80
REGION = {"seed": "benchmark", "columns": COLUMNS, "rows": ROWS, "climate": "temperate"}
TREKS, DAYS, RUNS, ROUTES, FAR = 200, 10, 250, 20, 100
TEN_DAYS_OFF = {False: 37, True: 24}
"""Hexes to a forecast's goal, for players and for the referee. A party that has charted the roads goes farther."""
MEMBERS = [
    {"name": "Brannoc", "level": 2, "hp": 14, "str": 15, "armour": "chain", "gear": 4.5},
    {"name": "Ysolde", "level": 2, "hp": 9, "armour": "leather", "gear": 2.5, "proficiencies": ["navigation"]},
    {"name": "Wick", "hp": 6, "gear": 1, "proficiencies": ["land_surveying"]},
    {"name": "Orla", "hp": 8, "armour": "leather", "gear": 2, "proficiencies": ["survival"]},
    {"name": "Fen", "hp": 7, "gear": 1.5},
    {"name": "Tam", "level": 0, "hp": 5, "gear": 1, "hireling": True},
    {"name": "Thistle", "kind": "mule", "hp": 9},
]
SUPPLIES = [{"kind": "iron_rations", "count": 66}, {"kind": "fodder", "count": 44}]


async def measure(rig):
    land = Land()
    yield {Row("Travel days a second, by the rules alone", least=3_000): days_a_second(land)}
    for whose, referee in (("players'", False), ("referee's", True)):
        seconds, odds = time_to_the_odds(land.question(referee=referee))
        days = sum(each.days * each.runs for each in odds.arrivals)
        assert abs(days / RUNS - DAYS) < 1, f"The runs last {days / RUNS} days: change TEN_DAYS_OFF."
        yield {Row(f"The {whose} forecast, 1,000 runs of ten days", " s", 1, most=5): seconds * 1_000 / RUNS}
    yield route_figures("by the rules alone", route_times(land))
    yield route_figures("on the true map", route_times(land, true_map=True))


def route_figures(how, seconds):
    return {
        Row(f"A route across 100 hexes, {how}", " ms", most=100): 1000 * median(seconds),
        Row(f"… the slowest of twenty, {how}", " ms", most=100): 1000 * max(seconds),
    }


class Land:
    def __init__(self):
        party = {"hex": "0101", "members": MEMBERS, "supplies": SUPPLIES, "water": 100}
        draft = generate(**REGION)
        region, self.dry = as_scenario_map(draft), dry_land(draft)
        self.game = Game(Scenario.model_validate({"map": region, "party": party}))
        self.world, self._party = self.game.world, self.game.party
        hexes = (self.world.layout.parse(label) for label in region["hexes"])
        self.chart = {hex: look_at(self.world.place(hex), "visited", 0) for hex in hexes}

    def set_out(self, hex, number=0):
        """A fresh party with a blank chart. Its key and date give it dice and weather of its own."""
        self.world.chart = {}
        party = replace(self._party, key=str(number), set_out=number * DAYS, hex=hex, trail=())
        founded = found(self.game.ruleset, self.world, party)
        self.world.redraw(founded)
        self.game.party = founded.party

    def scene(self):
        return Scene(self.game.ruleset, self.world, self.game.party)

    def question(self, *, referee):
        start = self.world.layout.hex_at(COLUMNS // 4, ROWS // 2)
        self.set_out(start)
        self.game.give(SetStandingOrders(forage=[member["name"] for member in MEMBERS]))
        scene = self.scene() if referee else as_players_know_it(self.scene(), self.chart)
        goal = self.world.layout.hex_at(COLUMNS // 4 + TEN_DAYS_OFF[referee], ROWS // 2)
        return Question(scene=scene, goal=goal, runs=RUNS, referee=referee)


def dry_land(draft):
    return [draft.layout.hex_at(*number) for number, hex in draft.hexes.items() if hex.terrain not in ("sea", "lake")]


def far_apart(hexes):
    chance = Random(1)
    pairs = (chance.sample(hexes, 2) for _ in count())
    return islice((pair for pair in pairs if pair[0].distance(pair[1]) == FAR), ROUTES)


def as_scenario_map(draft):
    def label(number):
        return format_label(*number)

    def feature(drawn):
        return {name: getattr(drawn, name) for name in ("name", "kind", "text", "found", "height", "water", "shelter")}

    return {
        "hexes": {
            label(number): {
                "terrain": hex.terrain,
                "zone": hex.zone,
                "region": hex.region,
                "description": hex.description,
                "features": [feature(drawn) for drawn in hex.features],
            }
            for number, hex in draft.hexes.items()
        },
        "paths": [
            {"kind": kind, "hexes": [label(edge[0]), label(draft.across(*edge))]}
            for edge, kinds in draft.path_edges().items()
            for kind in kinds
        ],
        "barriers": [
            {"kind": wall.kind, "between": [label(edge[0]), label(draft.across(*edge))], "crossing": wall.crossing}
            for edge, wall in draft.barrier_edges().items()
        ],
    }


def days_a_second(land):
    chance, game, days, seconds = Random(1), land.game, 0, 0
    for number in range(TREKS):
        land.set_out(chance.choice(land.dry), number)
        move = Move(direction=chance.choice(land.world.layout.directions))
        start = time.process_time()
        while game.party.day < DAYS and play_a_day(game, move):
            days += 1
            game.party = replace(game.party, stores=replace(game.party.stores, water=game.party.stores.containers))
        seconds += time.process_time() - start
    return days / seconds


def play_a_day(game, move):
    """False if the trek is over: someone is down, or the way is closed for good."""

    def give(order):
        outcome = game.give(order)
        while game.party.encounters:
            game.give(bare(CloseEncounter))
        return outcome

    give(bare(StartDay))
    if game.party.members[0].sheet.get("unrested_days", 0) >= game.ruleset.rules.rest.due_after:
        give(bare(Rest))
    while not game.party.today.resting:
        outcome = give(move)
        if isinstance(outcome, Refusal) and outcome.code == "closed":
            return False
        if isinstance(outcome, Refusal) or not outcome.legs[0].steps:
            break
    camped = not isinstance(give(bare(EndDay)), Refusal)
    return camped and all(member.status == "active" for member in game.party.members)


def time_to_the_odds(question):
    """The seconds, and the odds."""
    start = time.process_time()
    outlooks = (step.outlook if isinstance(step, Progress) else step for step in question.steps())
    tally = next(filter(None, outlooks)).tally
    return time.process_time() - start, tally


def route_times(land, *, true_map=False):
    times = []
    for one, other in far_apart(land.dry):
        land.set_out(one)
        land.world.chart = land.chart
        start = time.process_time()
        preview(land.scene(), other, true_map=true_map)
        times.append(time.process_time() - start)
    return times
