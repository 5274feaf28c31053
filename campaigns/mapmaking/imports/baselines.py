"""Lets one export's notes be merged again and again, by comparing them with what was last merged from them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from campaigns.mapmaking.formats.fingerprints import digest, fingerprint, is_unchanged
from campaigns.mapmaking.models import Edit, MergedNotes
from campaigns.maps.drafts import Draft, DraftFeature, DraftHex, DraftPage, Fingerprint
from campaigns.maps.links import name_key
from campaigns.maps.models import Map

Thing = DraftHex | DraftFeature | DraftPage


class Baselines:
    def __init__(self, map: Map, draft: Draft) -> None:
        self._map, self._export = map, draft.export
        self._things = dict(_named(draft)) if draft.revises else {}

    def apply(self) -> None:
        """Gives the draft's things the fingerprints of their last merge, in place of the export's."""
        merges = MergedNotes.objects.filter(map=self._map, export=self._export).exclude(edit__undone=True)
        for fingerprints in merges.order_by("pk").values_list("fingerprints", flat=True):
            for name in fingerprints.keys() & self._things.keys():
                self._things[name].exported = Fingerprint(**fingerprints[name])

    def save(self, edit: Edit | None) -> None:
        """Call it in the merge's transaction. Planning has given each new feature and page its id by then."""
        fingerprints = {}
        for name, thing in self._things.items():
            id, values = _identity(thing)
            if id and not (thing.exported and thing.exported.id == id and is_unchanged(values, thing.exported)):
                fingerprints[name] = asdict(fingerprint(id, values))
        if fingerprints:
            MergedNotes.objects.create(map=self._map, edit=edit, export=self._export, fingerprints=fingerprints)


def _named(draft: Draft) -> Iterator[tuple[str, Thing]]:
    """Each by a name that it has in every version of the notes. A note that was not exported has only its title."""
    for number, hex in draft.hexes.items():
        if hex.exported:
            yield digest(["hex", number]), hex
        namesakes: Counter[str] = Counter()
        for feature in hex.features:
            name = feature.exported.id if feature.exported else name_key(feature.name)
            namesakes[name] += 1
            yield digest(["feature", number, name, namesakes[name]]), feature
    for page in draft.pages:
        yield digest(["page", page.exported.id if page.exported else name_key(page.name)]), page


def _identity(thing: Thing) -> tuple[str, dict[str, Any]]:
    """The id of what it was merged on to, if anything, and the values that its note gives."""
    if isinstance(thing, DraftFeature):
        return thing.key, {name: value for name, value in thing.facts().items() if name in thing.stated}
    if isinstance(thing, DraftPage):
        return thing.id, thing.facts()
    return thing.exported.id if thing.exported else "", thing.facts()
