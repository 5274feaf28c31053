"""A referee's changes to the key. Each writes only the fields sent, so co-referees do not undo each other."""

import secrets
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db.models import Max

from campaigns.access.models import Campaign, Seat
from campaigns.common.exceptions import InvalidField
from campaigns.maps.announcements import announce_hexes
from campaigns.maps.locks import editing_map
from campaigns.maps.models import Feature, MapHex, Region
from campaigns.maps.schemas import FeatureChange, HexChange, NewFeature
from campaigns.maps.selectors.maps import features_of
from campaigns.maps.signals import key_edited
from rules.core.limits import FEATURES_IN_A_HEX

FEATURE_FIELDS = ("key", "position", *FeatureChange.model_fields)


class Snapshot(NamedTuple):
    fields: dict[str, str]
    features: dict[str, dict[str, Any]]
    tribes: dict[str, str]


def terrain_names(campaign: Campaign) -> dict[str, str]:
    """The campaign's own terrains, by id."""
    return {id: terrain.name for id, terrain in campaign.game.terrains.items()}


def change_hex(hex: MapHex, change: HexChange, by: Seat) -> None:
    sent = change.model_dump(exclude_unset=True, exclude={"region", "tribe"})
    with _announced(hex, by, f"edit hex {hex.map.naming.shown(hex.label)}") as campaign:
        hex.refresh_from_db(fields=["terrain", "zone", "region", "description", "notes"])
        if "terrain" in sent:
            check_terrains(campaign, [change.terrain])
            sent["terrain"] = change.terrain or ""
        for field, value in sent.items():
            setattr(hex, field, value)
        hex.save(update_fields=list(sent))
        if "region" in change.model_fields_set:
            _move_to_region(hex, change.region)
        if "tribe" in change.model_fields_set:
            _name_tribe(hex.region, change.tribe)


def has_room_for_a_feature(held: int) -> bool:
    return held < FEATURES_IN_A_HEX


def add_feature(hex: MapHex, new: NewFeature, by: Seat) -> Feature:
    with _announced(hex, by, f"add {new.name} to {hex.map.naming.shown(hex.label)}"):
        if not has_room_for_a_feature(features_of(hex).count()):
            raise InvalidField("name", f"A hex holds {FEATURES_IN_A_HEX} features at most.")
        last = features_of(hex).aggregate(last=Max("position", default=0))["last"]
        # Never reuse a key, or a party that had found the old feature would know the new one.
        key = secrets.token_hex(8)
        return Feature.objects.create(
            map=hex.map, column=hex.column, row=hex.row, key=key, position=last + 1, **new.model_dump()
        )


def change_feature(hex: MapHex, feature_id: uuid.UUID, change: FeatureChange, by: Seat) -> Feature:
    """Raises Feature.DoesNotExist if the hex has no such feature."""
    with _announced(hex, by, f"edit a feature of {hex.map.naming.shown(hex.label)}"):
        features_of(hex).filter(pk=feature_id).update(**change.model_dump(exclude_unset=True))
        return features_of(hex).get(pk=feature_id)


def remove_feature(hex: MapHex, feature_id: uuid.UUID, by: Seat) -> None:
    """Raises Feature.DoesNotExist if the hex has no such feature."""
    with _announced(hex, by, f"remove a feature from {hex.map.naming.shown(hex.label)}"):
        features_of(hex).get(pk=feature_id).delete()


@contextmanager
def _announced(hex: MapHex, by: Seat, summary: str) -> Iterator[Campaign]:
    """Makes a change under the campaign's lock, and tells its referees in the same transaction."""
    with editing_map(hex.map) as campaign:
        hex.map.campaign = campaign
        before = _snapshot(hex)
        yield campaign
        key_edited.send(MapHex, hex=hex, by=by, summary=summary, before=before, after=_snapshot(hex))
        announce_hexes(hex.map, [(hex.column, hex.row)])


def _snapshot(hex: MapHex) -> Snapshot:
    row = MapHex.objects.filter(pk=hex.pk).values("terrain", "zone", "description", "notes", "region__name").get()
    fields: dict[str, Any] = dict(row)
    fields["region"] = fields.pop("region__name") or ""
    features = {str(row.pop("id")): row for row in features_of(hex).values("id", *FEATURE_FIELDS)}
    return Snapshot(fields, features, dict(hex.map.regions.values_list("name", "tribe")))


def check_terrains(campaign: Campaign, terrains: Iterable[str | None]) -> None:
    """Refuses one that the campaign lacks. Having no terrain is allowed."""
    known = terrain_names(campaign)
    for terrain in terrains:
        if terrain and terrain not in known:
            raise InvalidField("terrain", f"This campaign has no terrain {terrain!r}. It has {', '.join(known)}.")


def _move_to_region(hex: MapHex, name: str | None) -> None:
    left, regions = hex.region, hex.map.regions
    hex.region = (regions.filter(name=name).first() or regions.create(name=name)) if name else None
    hex.save(update_fields=["region"])
    if left and not left.hexes.exists():
        left.delete()


def _name_tribe(region: Region | None, tribe: str) -> None:
    if region:
        region.tribe = tribe
        region.save(update_fields=["tribe"])
    elif tribe:
        raise InvalidField("tribe", "A native tribe belongs to a region. Name the region too.")
