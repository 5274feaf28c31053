"""Map file formats. `read_map` reads any of them; `sheets`, `text_mapper` and `vault` can also write.

The formats are loaded with the first file, since a server that only plays needs none.
"""

from campaigns.common.exceptions import BadFile
from campaigns.common.text import decode_verbatim, is_legacy, tidied
from campaigns.mapmaking.formats.limits import check_size
from campaigns.mapmaking.formats.markup import PIECE
from campaigns.mapmaking.formats.remarks import CONVERT_IT
from campaigns.maps.drafts import Choices, Draft

_NO_CHOICES = Choices()
_WHAT_WORKS = (
    "Hexcrawl reads Text Mapper text, Worldographer maps (.wxx), and hex keys in text, Markdown, CSV, TSV, XLSX or ODS."
)
_SIGNATURES = {
    b"\xac\xed": f"saved by a Java program. {CONVERT_IT}",
    b"\xd0\xcf\x11\xe0": "an old Office file, or locked by a password. Save it as XLSX or CSV, without one.",
    b"\x89PNG": "a picture.",
    b"\xff\xd8\xff": "a picture.",
    b"RIFF": "a picture.",
    b"GIF8": "a picture.",
    b"SQLite format 3": "a database. If it is a backup of a server, use `hexcrawl restore`.",
    b"%PDF": "a PDF. Copy its key, and paste that.",
    b"{\\rtf": "rich text. Copy its key, and paste that.",
}
_LINES_JUDGED = 150


def read_map(data: bytes, choices: Choices = _NO_CHOICES) -> Draft:
    """Detects the format from the content, not from the file's name."""
    from campaigns.mapmaking.formats import sheets, vault, worldographer

    refuse_campaign_file(data)
    check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        return worldographer.read(worldographer.unpacked(data), choices)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return vault.read_vault(data, choices) or sheets.read_workbook(data, choices)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise BadFile(f"This file is {kind} {_WHAT_WORKS}")
    text, encoding, warnings = decode_verbatim(data, choices.encoding)
    if sheets.is_exported(text):
        draft = sheets.read("csv", sheets.rows_of(text, ",", verbatim=True), choices, verbatim=True)
    else:
        draft = _read_text(tidied(text), choices)
    draft.encoding = encoding if choices.encoding or is_legacy(encoding) else None
    draft.warnings[:0] = warnings
    return draft


def refuse_campaign_file(data: bytes) -> None:
    # A zip stores its members' names uncompressed, so they can be found without unpacking it.
    if data.startswith(b"PK") and b"hexes.jsonl" in data:
        raise BadFile(
            "This file is a whole campaign, not a map. Bring it in with Import a campaign, on the list of campaigns, "
            "or with `hexcrawl import`."
        )


def _read_text(text: str, choices: Choices) -> Draft:
    from campaigns.mapmaking.formats import prose, sheets, text_mapper, worldographer

    if not text or text.isspace():
        raise BadFile("The file is empty.")
    if worldographer.recognises(text):
        return worldographer.read((text[start : start + PIECE] for start in range(0, len(text), PIECE)), choices)
    numbered = text_mapper.recognises(text)
    if numbered and text_mapper.is_marked(text):
        return text_mapper.read(text, choices)
    if prose.has_table(text) and (draft := prose.read(text, choices)):
        return draft
    lines = text[:PIECE].split("\n")[: 3 * _LINES_JUDGED]
    drawn = numbered and not text_mapper.is_prose(lines)
    rivals = sum(map(text_mapper.is_statement, lines[:_LINES_JUDGED])) if drawn else prose.count_heads(lines)
    if delimiter := sheets.delimiter_of(text, rivals, drawn or rivals > 0):
        return sheets.read("csv", sheets.rows_of(text, delimiter), choices)
    if drawn:
        return text_mapper.read(text, choices)
    if draft := prose.read(text, choices):
        return draft
    raise BadFile(
        "No line of this file describes a hex. In a key, start each hex's text with its number, like 0203, 2,3 or B3. "
        f"{_WHAT_WORKS} {CONVERT_IT}"
    )
