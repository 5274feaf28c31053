"""Writes an edit, an undo or a redo to a map, whole or not at all."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, get_args

from campaigns.common.idempotency import record_done
from campaigns.mapmaking.editor.layers import LAYERS, Place
from campaigns.maps.announcements import announce_hexes, announce_map
from campaigns.maps.drafts import Number
from campaigns.maps.locks import editing_map
from campaigns.maps.models import Map
from campaigns.maps.services.maps import fit_bounds
from campaigns.maps.services.regions import delete_unused_regions
from rules.core.places import PathKind

_ON_EDGES = {"barrier", *get_args(PathKind)}


@dataclass
class MapWriter:
    """Keeps track of what it has changed, and tells the feed."""

    map: Map
    layers: set[str] = field(default_factory=set)
    changed: set[Number] = field(default_factory=set)
    kept: set[Place] = field(default_factory=set)
    """Hexes, and the ids of pages and pictures."""

    def write(self, layer: str, values: Mapping[Place, Any]) -> None:
        LAYERS[layer].write(self.map, values)
        self.layers.add(layer)
        self.changed.update(place[:2] for place in values if len(place) > 1)
        if layer in _ON_EDGES:
            self.changed.update(self.map.grid.across(*edge) for edge in values)

    @contextmanager
    def editing(self) -> Iterator[None]:
        with editing_map(self.map) as self.map.campaign:
            yield
            self._announce()
            record_done()

    def _announce(self) -> None:
        if self.layers & {"region", "tribe", "last tribe"}:
            delete_unused_regions(self.map)
        if "ground" in self.layers:
            fit_bounds(self.map)
            announce_map(self.map)
        elif self.changed:
            announce_hexes(self.map, self.changed)
