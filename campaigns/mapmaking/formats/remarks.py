"""Warnings about what a file's reader left out or guessed, grouped into one sentence for each kind."""

from collections import Counter, defaultdict

_EXAMPLES = 8
_LONGEST_EXAMPLE = 40
CONVERT_IT = "If it is a Hexographer map (.hxm), open it in Worldographer and save it as .wxx first."


class Remarks:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = defaultdict(list)

    def add(self, heading: str, example: str, count: int = 1) -> None:
        self._counts[heading] += count
        examples = self._examples[heading]
        if len(examples) <= _EXAMPLES and (example := shortened(example)) not in examples:
            examples.append(example)

    def sentences(self) -> list[str]:
        sentences = []
        for heading, count in self._counts.items():
            examples = self._examples[heading]
            more = " and more" if len(examples) > _EXAMPLES else ""
            sentences.append(f"{heading} ({count:,}): {', '.join(examples[:_EXAMPLES])}{more}.")
        return sentences


def shortened(text: str, length: int = _LONGEST_EXAMPLE) -> str:
    """The start of a text, on one line."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"
