"""What a merge will do, put into words for its preview."""

from collections import Counter
from heapq import nsmallest
from typing import Any

from campaigns.mapmaking.formats.fingerprints import TEXTS, Outcome
from campaigns.mapmaking.schemas.imports import REPLACEMENTS_SHOWN, MergeReport
from campaigns.maps.drafts import Number
from rules.core.hexes import Labels
from rules.core.places import FOUND_WORDS
from rules.core.prices import written

_CHANGES = {
    "shown": "Hidden features that become easier to find: {:,}.",
    "hidden": "Features that become harder to find: {:,}.",
    "hexes": "New hexes: {:,}.",
    "terrain": "Hexes that get terrain where they had none: {:,}.",
    "repainted": "Hexes whose terrain or zone is replaced: {:,}.",
    "zone": "Hexes of wilderness that get another zone: {:,}.",
    "region": "Hexes that join a region: {:,}.",
    "tribe": "Regions that get a native tribe: {:,}.",
    "text": "Notes and descriptions that get text, below any they have: {:,}.",
    "rewritten": "Notes and descriptions that are replaced: {:,}.",
    "theirs": "Texts and values that only the notes have changed, which replace the map's: {:,}.",
    "both": "Texts changed on both sides, which keep the words of both: {:,}.",
    "clash": "Values changed on both sides, where the map's stays: {:,}.",
    "features": "New features: {:,}.",
    "altered": "Features whose kind, height, water, shelter or prices change: {:,}.",
    "paths": "New steps of road, trail or river: {:,}.",
    "barriers": "New barriers: {:,}.",
    "rebuilt": "Barriers that change: {:,}.",
}


class Tally:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self.counts: Counter[str] = Counter()
        self._replacements: list[tuple[bool, Number, str]] = []

    def replace(self, number: Number, subject: str, field: str, old: Any, new: Any) -> None:
        was, becomes = _in_words(field, old), _in_words(field, new)
        sentence = f"{self._labels.of(*number)}, {subject}: {field} was {was}, becomes {becomes}."
        # What players can find comes first, so that a long list never cuts it off.
        self._replacements.append((field != "found", number, sentence))

    def revise(self, number: Number, subject: str, field: str, ours: Any, theirs: Any, outcome: Outcome) -> None:
        self.counts[outcome] += 1
        if outcome == "ours":
            return
        if field in TEXTS:
            what = f"{field}, {'changed on both sides' if outcome == 'both' else 'as edited'}"
        elif outcome == "clash":
            what = f"{field} stays {_in_words(field, ours)}, though the note now says {_in_words(field, theirs)}"
        else:
            self.replace(number, subject, field, ours, theirs)
            return
        self._replacements.append((True, number, f"{self._labels.of(*number)}, {subject}: {what}."))

    def report(self, old: dict[str, int], added: dict[str, int]) -> MergeReport:
        """Takes the bounds of the map and of the file."""
        changes = [sentence.format(self.counts[name]) for name, sentence in _CHANGES.items() if self.counts[name]]
        new = {name: (min if name.startswith("first") else max)(old[name], added[name]) for name in old}
        if new != old:
            first, last = (self._labels.of(new[f"{end}_column"], new[f"{end}_row"]) for end in ("first", "last"))
            changes.insert(0, f"The map grows, to run from {first} to {last}.")
        replacements = [sentence for *_, sentence in nsmallest(REPLACEMENTS_SHOWN, self._replacements)]
        if more := len(self._replacements) - len(replacements):
            replacements.append(f"And {more:,} more.")
        return MergeReport(
            changes=changes,
            replacements=replacements,
            differences=self.counts["differences"],
            text_differences=self.counts["text differences"],
        )


def _in_words(field: str, value: Any) -> str:
    if field == "found":
        return f"“{FOUND_WORDS[value]}”"
    if field == "height":
        return f"{value:,} feet"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (written(value) if field == "prices" else value) or "none"
