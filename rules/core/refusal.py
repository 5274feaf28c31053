from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """An order that the rules do not allow. It changes nothing, and its sentence says what would work."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


def unknown(what: str, name: str, choices: Iterable[str]) -> Refusal:
    """Refuse a name that is not among the choices, and offer the nearest."""
    options = list(choices)
    nearest = get_close_matches(name, options, 1)
    hint = f" Did you mean {nearest[0]}?" if nearest else f" Choose from: {', '.join(options[:16])}." if options else ""
    return Refusal(f"unknown_{what}", f"There is no {what} called {name!r}.{hint}")
