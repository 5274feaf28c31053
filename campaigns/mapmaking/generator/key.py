"""The hex key: a name, a line for players and a hook for every place, linked to the places around it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import islice
from typing import Any

from campaigns.mapmaking.generator.data_files import Site, data, family_of
from campaigns.mapmaking.generator.land import Land, Spot
from campaigns.mapmaking.generator.phrases import Wording
from campaigns.mapmaking.generator.settlements import TOWNS
from campaigns.maps.drafts import Draft, DraftFeature, DraftPage, DraftReminder
from rules.core.places import Found
from rules.core.words import counted

_LINK = re.compile(r"\[\[.+?\]\]")
_HEIGHTS = {"city": 90, "town": 60}
_WILD = ("landmark", "scouting", "refuge")
"""The sorts of site that other places' hooks send a party to."""
_FOUND: dict[str, Found] = {"scouting": "scouting", "never": "never"}
_PLACES_IN_A_PLOT = 3


def plain(text: str) -> str:
    """For reminders and wanderers, whose words have no links."""
    return text.replace("[[", "").replace("]]", "")


class Key:
    def __init__(self, land: Land, draft: Draft, wording: Wording) -> None:
        self.land, self.draft, self.wording = land, draft, wording
        self.chief = next(iter(land.settlements))
        self.people = {spot: wording.fill("{person}") for spot in [*land.settlements, *land.sites]}
        self.described: set[Site] = set()
        self.features = {spot: self._settlement(spot, kind) for spot, kind in land.settlements.items()}
        self.features |= {spot: self._site(spot, site) for spot, site in land.sites.items()}
        self.wilds = {spot for spot, site in land.sites.items() if site.sort in _WILD}
        self.rumours: dict[Spot, list[str]] = {spot: [] for spot in land.settlements}
        self.in_the_plot: list[Spot] = []

    def describe_places(self) -> None:
        for spot in self.land.settlements:
            self.describe_settlement(spot)
        for spot in self.land.sites:
            self.describe_site(spot)
        self.lay_plot()
        for spot, feature in self.features.items():
            self.draft.hexes[self.land.numbers[spot]].features.append(feature)

    def describe_settlement(self, spot: Spot) -> None:
        words, feature = data("settlements"), self.features[spot]
        size = "town" if feature.kind in TOWNS else "village"
        look = self.wording.deal(words["looks"][size][self._setting(spot, words["looks"][size])])
        trouble = self.wording.deal(data("troubles")[size])
        ruler = self.wording.deal(words["rulers"][feature.kind if feature.kind in words["rulers"] else size])
        known = self._surroundings(spot)
        feature.text = self.wording.fill(f"{look} {trouble['sign']}", known)
        feature.notes = self.wording.fill(f"{trouble['truth']}\n\n{ruler}", known)
        if deadline := trouble.get("deadline"):
            self._remind(spot, deadline, known, once_found=size == "village")

    def describe_site(self, spot: Spot) -> None:
        site, feature, known = self.land.sites[spot], self.features[spot], self._surroundings(spot)
        feature.text = self.wording.fill(site.text, known)
        hook = self.wording.deal(site.hooks)
        feature.notes = self.wording.fill(hook, known)
        for deadline in site.deadlines:
            if site.hooks[deadline["hook"]] == hook:
                self._remind(spot, deadline, known, once_found=True)
        if site in self.described:
            trouble = self.wording.deal(data("troubles")["site"])
            feature.text += f" {trouble['sign']}"
            feature.notes += "\n\n" + self.wording.fill(trouble["truth"], known)
        self.described.add(site)
        if site.rumour:
            home = next(self.nearest(spot, self.land.settlements))
            self.tell_of(spot, home, self.wording.fill(site.rumour, known))

    def tell_of(self, spot: Spot, home: Spot, rumour: str) -> None:
        """A settlement's rumour, with the way to the place that it is about."""
        distance = self.land.hexes[home].distance(self.land.hexes[spot])
        self.rumours[home].append(f"{rumour} ({counted(distance, 'hex', 'hexes')} {self.land.heading(home, spot)})")

    def add_note(self, spot: Spot, note: str) -> None:
        self.features[spot].notes += f"\n\n{note}"

    def link_back(self) -> None:
        """Tells the referee at a site which hooks elsewhere may have sent the party there."""
        senders = defaultdict(list)
        for spot, feature in self.features.items():
            for link in dict.fromkeys(_LINK.findall(feature.notes)):
                senders[link].append(self.link(spot))
        for spot in self.land.sites:
            if links := senders[self.link(spot)]:
                self.add_note(spot, f"See also {', '.join(links)}.")

    def lay_plot(self) -> None:
        """Adds one plot, which starts in the chief town and leads farther from it at each step."""
        chief = self.chief
        nearby = list(islice(self.nearest(chief, self.wilds), _PLACES_IN_A_PLOT * 4))
        stops = [nearby[(len(nearby) - 1) * step // (_PLACES_IN_A_PLOT - 1)] for step in range(_PLACES_IN_A_PLOT)]
        plot = self.wording.chance.pick(data("plots")["plots"])
        known = {"home": self.link(chief), "who": self.wording.fill("{person}")}
        known |= {order: self.link(spot) for order, spot in zip(("first", "second", "third"), stops, strict=True)}
        self.in_the_plot, page = stops, []
        for spot, pattern in zip([chief, *stops], plot["parts"], strict=True):
            part = self.wording.fill(pattern, known)
            self.add_note(spot, f"**[[{plot['name']}]].** {part}")
            page.append(f"**{self.link(spot)}.** {part}")
        for deadline in plot["deadlines"]:
            self._remind(chief, deadline | {"text": f"{plot['name']}. {deadline['text']}"}, known, once_found=False)
            page.append(f"**After {deadline['days']} days.** {self.wording.fill(deadline['text'], known)}")
        self.draft.pages.append(DraftPage(plot["name"], "plot", text="\n\n".join(page)))

    def spread_rumours(self) -> None:
        for spot, rumours in self.rumours.items():
            if rumours:
                lines = "".join(f"\n{number}. {rumour}" for number, rumour in enumerate(rumours, 1))
                self.add_note(spot, (f"Rumours (d{len(rumours)}):" if rumours[1:] else "A rumour:") + lines)

    def _remind(self, spot: Spot, deadline: Mapping[str, Any], known: dict[str, str], once_found: bool) -> None:
        """It tells players nothing, since they may be far away, or have put the matter right."""
        text = plain(self.wording.fill(deadline["text"], self.wording.last_drawn | known))
        self.draft.reminders.append(DraftReminder(text, self.land.numbers[spot], deadline["days"], once_found))

    def _settlement(self, spot: Spot, kind: str) -> DraftFeature:
        names = data("settlements")["names"]
        name = self.wording.name(names[self._setting(spot, names)] if self.wording.chance.below(4) == 0 else ["{Word}"])
        return DraftFeature(name, kind, height=_HEIGHTS.get(kind, 0), water=True, shelter=True)

    def _site(self, spot: Spot, site: Site) -> DraftFeature:
        return DraftFeature(
            self.wording.name(site.names, {"who": self.people[spot]}),
            site.kind,
            found=_FOUND.get(site.sort, "entering"),
            height=round(site.height * self.wording.chance.between(0.8, 1.25) / 10) * 10,
            water=site.water,
            shelter=site.shelter,
        )

    def _setting(self, spot: Spot, written_for: Container[str]) -> str:
        land = self.land
        facts = {
            "coast": land.beside(spot, "sea"),
            "river": land.on_river(spot),
            "shore": land.beside(spot, "lake"),
            family_of(land.terrain[spot]): True,
        }
        return next((setting for setting, holds in facts.items() if holds and setting in written_for), "open")

    def _surroundings(self, spot: Spot) -> dict[str, str]:
        """What the patterns for one place may mention, the same in each of them."""
        chance = self.wording.chance
        home = next(self.nearest(spot, self.land.settlements), spot)
        wild = chance.pick(list(islice(self.nearest(spot, self.wilds), 3)))
        links = {"here": self.link(spot), "town": self.link(home), "site": self.link(wild)}
        return links | {"who": self.people[spot]}

    def nearest(self, spot: Spot, among: Container[Spot]) -> Iterator[Spot]:
        return (other for other in self.land.outward(spot) if other in among and other != spot)

    def link(self, spot: Spot) -> str:
        return f"[[{self.features[spot].name}]]"
