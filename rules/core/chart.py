"""What a party has learned of one hex."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, PlainSerializer

from rules.core.hexes import Hex
from rules.core.places import SETTLEMENTS, Feature, Ground, Place

Known = Literal["marked", "seen", "visited", "scouted"]
"""From least to most. A marked hex has a landmark on it, but its terrain is unknown."""

_RANK = {known: rank for rank, known in enumerate(get_args(Known))}
_FINDS = {"marked": (), "seen": (), "visited": ("entering",), "scouted": ("entering", "scouting")}


@dataclass(frozen=True, slots=True)
class Mark:
    """A feature, as it was when the party last looked."""

    key: str
    name: str
    kind: str
    text: str = ""
    water: bool = False
    shelter: bool = False
    distant: bool = False
    """Seen only as a landmark, which never replaces a closer look."""

    @property
    def settled(self) -> bool:
        return self.kind in SETTLEMENTS

    @property
    def shelters(self) -> bool:
        return self.shelter or self.settled

    @classmethod
    def of(cls, feature: Feature) -> "Mark":
        return cls(feature.key, feature.name, feature.kind, feature.text, feature.water, feature.shelter)


@dataclass(frozen=True, slots=True, kw_only=True)
class Charted(Ground):
    known: Known
    date: int
    description: str = ""
    features: tuple[Mark, ...] = ()
    source: Hex | None = None
    """The true hex, where a lost party has drawn its ground in the wrong place. Players never get it."""

    def at_least(self, known: Known) -> bool:
        return _RANK[self.known] >= _RANK[known]

    @property
    def ground(self) -> tuple[object, ...]:
        """All that the cost of a step depends on."""
        return self.terrain, self.paths, self.barriers

    def shows(self, feature: Feature | Mark) -> bool:
        return any(mark.key == feature.key for mark in self.features)

    def updated(self, look: "Charted") -> "Charted":
        """A look replaces as much as it could see, and leaves the rest."""
        afar = look if look.at_least("seen") else self
        near = look if look.at_least("visited") else self
        marks = {mark.key: mark for mark in self.features}
        marks |= {mark.key: mark for mark in look.features if not mark.distant or mark.key not in marks}
        return Charted(
            terrain=afar.terrain,
            paths=afar.paths,
            source=afar.source,
            barriers=near.barriers,
            description=near.description,
            known=look.known if look.at_least(self.known) else self.known,
            date=look.date,
            features=tuple(marks.values()),
        )


def look_at(place: Place, known: Known, date: int) -> Charted:
    """What seeing, visiting or scouting a place shows."""
    if known == "marked":
        return Charted(known=known, date=date)
    if known == "seen":
        return Charted(known=known, date=date, terrain=place.terrain, paths=place.paths)
    return Charted(
        known=known,
        date=date,
        terrain=place.terrain,
        paths=place.paths,
        barriers=place.barriers,
        description=place.description,
        features=tuple([Mark.of(feature) for feature in place.features if feature.found in _FINDS[known]]),
    )


# JSON keys are text, so a hex is stored as "q,r" there.
HexKey = Annotated[
    Hex,
    BeforeValidator(lambda key: key.split(",") if isinstance(key, str) else key),
    PlainSerializer(lambda hex: f"{hex.q},{hex.r}", when_used="json"),
]
ChartChanges = Mapping[HexKey, Charted | None]
"""None takes a hex off the chart."""
