"""The features that a row puts in its hex, and how each is found."""

from campaigns.mapmaking.formats.features import feature_called, feature_of_kind, match_feature
from campaigns.mapmaking.formats.sheets import cells, secrecy
from campaigns.mapmaking.formats.sheets.records import Record
from campaigns.maps.drafts import DraftFeature, DraftHex
from rules.core.limits import CHARACTERS_IN_A_KIND, CHARACTERS_IN_A_NAME, FEATURES_IN_A_HEX
from rules.core.places import Found

_NO_NAME = {"-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "#n/a", "na", "none", "null", "unnamed", "?"}


def add_features(record: Record, hex: DraftHex, label: str) -> None:
    found, kind = _found(record, hex, label), record.said("feature_kind").lower()
    # A row that gives its feature's kind and how it is found is exact: nothing is guessed from the name, or merged.
    exact = bool(found and kind)
    named = [(name, heading) for name, heading in record.under("feature") if name]
    named = [(name, heading) for name, heading in named if exact or name.casefold() not in _NO_NAME]
    if not named and (kind or record.said("feature_text") or record.said("feature_notes")):
        named = [(kind.capitalize() or "Site", "")]
    for name, heading in named:
        feature = DraftFeature(name, kind) if exact else _guessed(name, kind, heading)
        feature.found = found or "entering"
        feature.stated = frozenset(field for field, value in (("found", found), ("kind", kind)) if value)
        if feature.found == "entering" and (
            secrecy.is_secret_heading(heading) or (not exact and secrecy.is_marked(name))
        ):
            feature.found = "never"
            record.remarks.add("Places marked as secret, found only if revealed", name)
        _fill_in(record, hex, feature)
        if not exact:
            _hide_alike([feature, *(other for other in hex.features if other.name == feature.name)])
        if exact or feature not in hex.features:
            hex.features.append(feature)
    if len(hex.features) > FEATURES_IN_A_HEX:
        raise record.over_limit(f"a hex past the limit of {FEATURES_IN_A_HEX} features")


def _found(record: Record, hex: DraftHex, label: str) -> Found | None:
    """How the feature is found, or None if the row does not say. In doubt it is hidden: a leak cannot be undone."""
    ways: list[Found] = []
    for cell, heading in record.under("found"):
        # Under Visible, an empty cell beside ticked ones is a no.
        if cell or secrecy.hides(heading) is False:
            if not (way := secrecy.found(cell.strip(), heading)):
                doubt = "Places kept hidden until you reveal them, as how they are found was not understood"
                record.remarks.add(doubt, f"{label} ({cell})")
                hex.notes = record.joined(hex.notes, f"{heading or 'Found'}: {cell}")
            ways.append(way or "never")
    return secrecy.most_hidden(*ways) if ways else None


def _guessed(name: str, kind: str, heading: str) -> DraftFeature:
    settled = heading.lower().startswith(("settlement", "town"))
    matched = match_feature(kind) if kind else feature_called(name)
    feature = matched or feature_of_kind(name, kind or ("settlement" if settled else "site"))
    feature.name = secrecy.unmarked(name)
    return feature


def _fill_in(record: Record, hex: DraftHex, feature: DraftFeature) -> None:
    if len(feature.name) > CHARACTERS_IN_A_NAME:
        # A cell this long is key text, which players must not get as a name.
        record.remarks.add("Features too long for a name, kept whole in the notes", f"row {record.line}")
        hex.notes, feature.name = record.joined(hex.notes, feature.name), feature.kind.capitalize()
    if len(feature.kind) > CHARACTERS_IN_A_KIND:
        raise record.over_limit(f"a feature's kind past the limit of {CHARACTERS_IN_A_KIND} characters")
    feature.text, feature.notes = record.text("feature_text"), record.text("feature_notes")
    for role, parse in cells.FACTS_OF_A_FEATURE.items():
        if (value := record.parsed(role, parse)) is not None:
            setattr(feature, role, value)
            feature.stated |= {role}


def _hide_alike(namesakes: list[DraftFeature]) -> None:
    """A place that has several rows is hidden if any of them hides it."""
    found = secrecy.most_hidden(*(feature.found for feature in namesakes))
    for feature in namesakes:
        feature.found = found
