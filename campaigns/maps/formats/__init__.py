"""Reading the map files that referees bring. A format is one module with `recognises` and `read`."""

from pathlib import Path

from campaigns.maps.drafts import Choices, Draft, MapFileError
from campaigns.maps.formats import text_mapper
from campaigns.maps.formats.decoding import decode
from campaigns.maps.formats.limits import BYTES_IN_A_FILE, check_size

__all__ = ["BYTES_IN_A_FILE", "MapFileError", "read_map", "read_map_file"]

_NO_CHOICES = Choices()
_TEXT_FORMATS = [(text_mapper.recognises, text_mapper.read)]
_WHAT_WORKS = 'Hexcrawl reads Text Mapper files: plain text with a line for each hex, like 0101 forest "Elmwood".'
_SIGNATURES = {
    b"\x1f\x8b": "a compressed file, perhaps from Worldographer",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"RIFF": "a picture",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def read_map(data: bytes, choices: Choices = _NO_CHOICES) -> Draft:
    """Tells the format by content, whatever the file is called."""
    check_size(len(data))
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise MapFileError(f"This file is {kind}. {_WHAT_WORKS}")
    text, warnings = decode(data)
    if not text.strip():
        raise MapFileError("The file is empty.")
    for recognises, read in _TEXT_FORMATS:
        if recognises(text):
            draft = read(text, choices)
            draft.warnings[:0] = warnings
            return draft
    raise MapFileError(f"No line of this file describes a hex. {_WHAT_WORKS}")


def read_map_file(path: Path) -> Draft:
    try:
        with path.open("rb") as file:
            return read_map(file.read(BYTES_IN_A_FILE + 1))
    except OSError as error:
        raise MapFileError(f"Cannot read {path}: {error.strerror}.") from error
