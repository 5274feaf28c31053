"""The two things that can be exported: a referee's map, and a party's chart."""

from abc import ABC, abstractmethod
from functools import cached_property

from campaigns.access.models import Campaign
from campaigns.mapmaking.exports.images.plate import Plate, Terrain
from campaigns.mapmaking.schemas.exports import ChartOptions, MapOptions, Options
from campaigns.maps.areas import Area
from campaigns.maps.drafts import Draft, DraftBarrier, DraftFeature, DraftHex, DraftPath
from campaigns.maps.models import Map
from campaigns.maps.selectors.drafts import Placed, add_pages, draft_of, pictures_in
from campaigns.parties.charts import chart_extent, read_chart
from campaigns.parties.models import Party
from campaigns.play.world import scene_of
from rules.core import schemas, secrecy
from rules.core.hexes import parse_label
from rules.expedition import reports


class Subject(ABC):
    options: Options
    name: str
    """For the file."""
    area: Area
    """What is exported. It is known without reading the hexes, so that a refusal is quick."""
    ids = ("", "")
    """Of the campaign and the map, if this is the referee's whole key, which may come back as a merge."""

    @abstractmethod
    def draft(self) -> Draft: ...

    @abstractmethod
    def plate(self) -> Plate: ...

    def attach(self, draft: Draft) -> list[Placed]:
        """Gives the draft the pages that go with it, and returns the pictures that do."""
        return []


class MapSubject(Subject):
    options: MapOptions

    def __init__(self, map: Map, options: MapOptions) -> None:
        self._map, self.options, self.name = map, options, map.name
        self.area = _intersection(Area.of_map(map), options.area)
        if not options.hide_secrets:
            self.ids = str(map.campaign_id), str(map.pk)

    def attach(self, draft: Draft) -> list[Placed]:
        if self.options.hide_secrets:
            return []
        add_pages(draft, self._map)
        return [] if self.options.hide_pictures else pictures_in(draft, self._map)

    def draft(self) -> Draft:
        draft = draft_of(self._map, None if self.area == Area.of_map(self._map) else self.area)
        for hex in draft.hexes.values() if self.options.hide_secrets else ():
            hex.notes = ""
            hex.features = [feature for feature in hex.features if feature.found == "entering"]
            for feature in hex.features:
                feature.notes = ""
        return draft

    def plate(self) -> Plate:
        hexes = " to ".join(map(self._map.naming.shown, self.area.corners))
        subtitle = (
            f"Hexes {hexes}"
            if self.options.hide_secrets
            else f"The referee\N{RIGHT SINGLE QUOTATION MARK}s map, hexes {hexes}"
        )
        subtitle += f", {self._map.scale}"
        terrains = _terrains(self._map.campaign)
        return Plate(self.draft(), *self.area, self.name, subtitle, terrains, save_ink=self.options.save_ink)


class ChartSubject(Subject):
    """Built from what players may see. From the map it takes only the layout and scale, not its name or bounds."""

    options: ChartOptions

    def __init__(self, party: Party, options: ChartOptions) -> None:
        party = party.as_released()
        self._party, self.options, self.name = party, options, f"{party.name} chart"
        self._layout = party.map.grid
        self._view = reports.for_players(scene_of(party))
        self.area = self._area()

    @cached_property
    def _charted(self) -> dict[str, schemas.ChartedView]:
        chart = read_chart(self._party, self.area if self.options.area or self.options.radius else None)
        return {label: hex for label, hex in secrecy.chart_news({}, chart, self._layout).items() if hex}

    def _area(self) -> Area:
        here = Area.at(*parse_label(self._view.hex))
        if self.options.radius:
            return here.widened(self.options.radius)
        return _intersection((chart_extent(self._party) or here).widened(1), self.options.area)

    def draft(self) -> Draft:
        map = self._party.map
        draft = Draft("hexcrawl", self._layout, stated_layout=self._layout, labels=map.naming, miles=map.miles)
        for label, hex in self._charted.items():
            at = parse_label(label)
            features = [DraftFeature(mark.name, mark.kind, mark.text) for mark in hex.features]
            draft.hexes[at] = DraftHex(hex.terrain, description=hex.description, features=features)
            for path in hex.paths:
                draft.paths.append(DraftPath(path.kind, (at, draft.across(at, self._layout.side(path.direction)))))
            for barrier in hex.barriers:
                side = self._layout.side(barrier.direction)
                draft.barriers.append(DraftBarrier(barrier.kind, at, side, barrier.crossing))
        return draft

    def plate(self) -> Plate:
        column, row = parse_label(self._view.hex)
        in_frame = column in self.area.columns and row in self.area.rows
        return Plate(
            self.draft(),
            *self.area,
            title=self._view.name,
            subtitle=f"Their chart on {self._view.date}, {self._party.map.scale}",
            terrains=_terrains(self._party.campaign),
            known={self._layout.parse(label): hex.known for label, hex in self._charted.items()},
            party=self._layout.hex_at(column, row) if in_frame else None,
            save_ink=self.options.save_ink,
        )


def _intersection(area: Area, other: Area | None) -> Area:
    spans = zip(area, other or area, strict=True)
    return Area(*(range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in spans))


def _terrains(campaign: Campaign) -> dict[str, Terrain]:
    terrains = campaign.game.terrains
    return {id: Terrain(terrain.name, terrain.like) for id, terrain in terrains.items()}
