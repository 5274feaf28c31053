"""Finding a sheet's heading row, and guessing what each column is: by its heading, else by what it holds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaigns.common.exceptions import BadFile
from campaigns.mapmaking.formats.remarks import shortened
from campaigns.mapmaking.formats.sheets import cells, secrecy
from campaigns.mapmaking.formats.sheets.cells import Row
from campaigns.mapmaking.formats.sheets.numbers import Numbering, coordinate, looks_like_hex
from campaigns.mapmaking.formats.terrain import match_terrain
from campaigns.maps.drafts import COLUMN_ROLES, DraftColumn
from rules.core.hexes import parse_lettered
from rules.core.member_lists import plain_width

HEADINGS = {
    "hex": "Hex",
    "terrain": "Terrain",
    "zone": "Zone",
    "region": "Region",
    "tribe": "Tribe",
    "description": "Description for players",
    "notes": "Notes",
    "feature": "Feature",
    "feature_kind": "Feature kind",
    "feature_text": "Feature text for players",
    "feature_notes": "Feature notes",
    "found": "Found",
    "height": "Height",
    "water": "Water",
    "shelter": "Shelter",
    "prices": "Prices",
    "paths": "Paths",
    "barriers": "Barriers",
    "layout": "Layout",
}
"""The columns of an exported key, by role."""
SHOWN_AS = "Shown as"
"""The further column of a lettered map."""

_PATTERNS = {
    "hex": r"hex(es|agon)?( ?(no|nr|num|number|key|id|ref|code|label|coords?|coordinates?|location))?( xxyy| ccrr)?"
    r"|coords?|coordinates?|xxyy|xy|x y|q r( s)?",
    "column": r"(hex |axial |cube )?(x|q|col|column)( ?(index|coord|coordinate|no|number))?",
    "row": r"(hex |axial |cube )?(y|r|row)( ?(index|coord|coordinate|no|number))?",
    "third": r"(hex |axial |cube )?[sz]",
    "terrain": r"(\w+ )?(terrains?|biome)( ?type| name)?|ground|landscape|environment",
    "feature": r"(hex |place |location |site |feature |settlement )?(name|title)s?|features?( s)?|settlements?|sites?"
    r"|locations?|places?|landmarks?|towns?|lairs?|pois?|points? of interest",
    "feature_kind": r"(feature|site|settlement|location) type",
    "notes": r"(\w+ )?(notes?|descriptions?)|desc|details?|text|contents?|comments?|summary",
    "description": r"players? (description|text)|read aloud( text)?",
    "found": secrecy.HEADING,
    "tribe": r"native tribe",
    "shown": SHOWN_AS.casefold(),
    "skip": r"id|key|no|nr|number|index|authors?|contributors?|colou?rs?|icons?|timestamp|extra \d+|.*\b(url|link)\b.*",
}
_ROLL = re.compile(
    r"(?:(?:die |dice )?roll|dice|die)(?: \(?\d?d[\d%]+\)?)?|\d{0,2}d(?:%|00|100|66|20|12|10|[468])(?: roll)?",
    re.IGNORECASE,
)
_BY_HEADING = {heading.casefold(): role for role, heading in HEADINGS.items()}
_PARSERS: dict[str, Callable[[str], object]] = {
    "hex": lambda cell: Numbering().numbers(cell)[0] or None,
    "column": coordinate,
    "row": coordinate,
    "third": coordinate,
    "zone": cells.zone,
    **cells.FACTS_OF_A_FEATURE,
    "paths": cells.paths,
    "barriers": cells.barriers,
    "layout": cells.layout,
    "shown": lambda cell: parse_lettered(cell) or Numbering().numbers(cell)[0] or None,
}
_REPEATABLE = {"notes", "description", "feature", "found", "terrain", "skip"}
OF_A_FEATURE = {"found", *cells.FACTS_OF_A_FEATURE}
MAKING_A_FEATURE = {"feature", "feature_kind", "feature_text", "feature_notes"}
_ROWS_ABOVE_HEADINGS = 100
_VALUES_JUDGED = 300
_SHORT = 40
_WORDS_IN_A_NAME = 7


@dataclass(slots=True)
class _Column:
    index: int
    heading: str
    values: list[str]
    role: str | None = None

    def share(self, test: Callable[[str], object]) -> float:
        judged = self.values[:: len(self.values) // _VALUES_JUDGED + 1]
        return sum(test(plain_width(value)) not in (None, "") for value in judged) / len(judged) if judged else 0

    @property
    def wordy(self) -> bool:
        return self.share(lambda value: re.match(r"(?!https?:).*?[^\W\d_]{2}", value[:200], re.DOTALL)) > 0.5

    @property
    def length(self) -> float:
        return sum(map(len, self.values)) / len(self.values)


def role_of(heading: str) -> str | None:
    if len(heading) > _SHORT:
        return None
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=\w\w) *\(.*\)", "", heading.casefold())))
    role = _role_of_words(words)
    return role or ("feature" if _role_of_words(secrecy.unmarked_heading(words)) == "feature" else None)


def _role_of_words(words: str) -> str | None:
    return _BY_HEADING.get(words) or next((role for role, form in _PATTERNS.items() if re.fullmatch(form, words)), None)


def is_roll(heading: str) -> bool:
    """Whether a heading is that of a table to roll on, whose 01-20 is no hex."""
    return bool(_ROLL.fullmatch(heading.strip()))


def heading_row(rows: list[Row]) -> int | None:
    """The index of the row with the most known headings, among those above the first hex."""
    best, most = None, 0.0
    for place, (_, row) in enumerate(rows[:_ROWS_ABOVE_HEADINGS]):
        roles = {role for cell in row if cell and (role := role_of(cell.strip()))} - {"skip"}
        numbered = "hex" in roles or {"column", "row"} <= roles
        if not numbered and any(looks_like_hex(cell) or cell.strip().isdigit() for cell in row):
            if most >= 1 or len(list(filter(None, row))) > 2:
                break
        elif (score := len(roles) + numbered + 0.1 * (len(list(filter(None, row))) > 1)) >= max(most, 0.1):
            best, most = place, score
    return best


def guess_columns(headings: list[str], rows: list[Row], chosen: Mapping[int, str]) -> list[DraftColumn]:
    width = max([len(headings), *(len(row) for _, row in rows)])
    columns = [
        _Column(index, heading.strip(), [row[index] for _, row in rows if index < len(row) and row[index]])
        for index, heading in enumerate(headings + [""] * (width - len(headings)))
    ]
    columns = [column for column in columns if column.heading or column.values]
    for column in columns:
        column.role = chosen.get(column.index)
        if column.role not in (None, *COLUMN_ROLES):
            raise BadFile(f"Column {column.index + 1} cannot be read as {shortened(str(column.role))}.")
    _by_heading(columns, rows)
    _find_numbers(columns)
    _by_content(columns)
    if MAKING_A_FEATURE.isdisjoint(_roles(columns)):
        # With no feature to describe, a column such as Water is read as key text.
        for column in columns:
            if column.role in OF_A_FEATURE and column.index not in chosen:
                column.role = "notes"
    return [
        DraftColumn(each.index, shortened(each.heading), shortened("".join(each.values[:1]), 60), each.role or "skip")
        for each in columns
    ]


def _roles(columns: list[_Column]) -> set[str | None]:
    return {column.role for column in columns}


def _by_heading(columns: list[_Column], rows: list[Row]) -> None:
    named = {role_of(column.heading) for column in columns}
    pair_chosen = {"column", "row"} <= _roles(columns)
    for column in columns:
        role = role_of(column.heading)
        if column.role or role in (None, "skip") or (role == "hex" and pair_chosen):
            continue
        if role in _PARSERS and column.values and column.share(_PARSERS[role]) < (0.2 if role == "hex" else 0.5):
            continue
        if role == "found" and _is_prose(column):
            if secrecy.is_secret_heading(column.heading) and column.share(_name) > 0.5:
                column.role = "feature"
            continue
        if role == "third" and not _sums_to_nothing(columns, rows):
            continue
        if role == "feature" and column.share(lambda value: looks_like_hex(value) or None) > 0.8 and "hex" not in named:
            continue
        if role not in _roles(columns) or role in _REPEATABLE - {"terrain"}:
            column.role = role


def _name(value: str) -> bool | None:
    return (len(value.split()) <= _WORDS_IN_A_NAME and not value.endswith((".", "!", "?"))) or None


def _sums_to_nothing(columns: list[_Column], rows: list[Row]) -> bool:
    """A third axis does, with the other two. A level or an elevation does not."""
    axes = [column.index for column in columns if role_of(column.heading) in ("column", "row", "third")]
    points = ([coordinate(row[index]) for index in axes if index < len(row)] for _, row in rows)
    sums = [sum(filter(None, point)) for point in points if len(point) == 3 and None not in point]
    return sums.count(0) > 0.8 * len(sums)


def _is_prose(column: _Column) -> bool:
    """A column headed Secret or GM may hold the secrets' text. If any cell says yes or no, it is a flag instead."""
    understood = any(secrecy.found(value, column.heading) for value in set(column.values))
    hides = secrecy.hides(column.heading)
    return hides is not None and not understood and column.wordy and (hides or column.length > _SHORT)


def _find_numbers(columns: list[_Column]) -> None:
    if "hex" in _roles(columns) or {"column", "row"} <= _roles(columns):
        return
    free = [column for column in columns if not column.role and column.values]
    fullest = max((len(column.values) for column in columns), default=0)
    free = [column for column in free if len(column.values) * 2 >= fullest]
    for column in free:
        if column.share(lambda value: looks_like_hex(value) or None) >= 0.5:
            column.role = "hex"
            return
    pair = [column for column in free if column.share(coordinate) > 0.8]
    if len(pair) == 2 and not {"column", "row"} & _roles(columns):
        pair[0].role, pair[1].role = "column", "row"


def _by_content(columns: list[_Column]) -> None:
    free = [each for each in columns if not each.role and each.values and role_of(each.heading) != "skip"]
    for column in free:
        if "terrain" not in _roles(columns) and column.share(_terrain) >= 0.5 and role_of(column.heading) is None:
            column.role = "terrain"
    bare = [column for column in free if not column.role and not column.heading and column.wordy]
    longest = max(bare, key=lambda column: column.length, default=None)
    for column in bare:
        if column is longest or column.length > _SHORT or column.share(_name) < 0.5:
            column.role = "notes"
        elif "feature" not in _roles(columns) and len(set(column.values)) > 0.6 * len(column.values):
            column.role = "feature"
    # A column with an unknown heading, such as Treasure, is read as key text.
    for column in free:
        if column.heading and not column.role:
            column.role = "notes"


def _terrain(value: str) -> str | None:
    return match_terrain(value) if len(value) <= _SHORT and len(value.split()) <= 4 else None
