"""From a text file's bytes, however it was saved, to clean text with "\\n" between lines."""

import re
import unicodedata
from collections.abc import Collection

from campaigns.common.exceptions import BadFile

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "iso8859-7": "Greek (ISO 8859-7)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
"""Those that a referee can choose, by the names that chardet gives them."""
UNICODE = frozenset({"utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"})
# A key has few accents to judge by, and with Baltic among the candidates "Château" is taken for it.
_DETECTED = UNICODE | {"ascii", *ENCODINGS} - {"cp1257"}
# Colour codes come with text that was saved from a terminal.
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff]")
_DAMAGED = "\N{REPLACEMENT CHARACTER}"
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,64}")


def encoding_of(data: bytes, among: Collection[str] = _DETECTED) -> str | None:
    """None for bytes that are not text."""
    import chardet

    return chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )["encoding"]


def decode(data: bytes) -> tuple[str, list[str]]:
    """The clean text, and warnings about letters that may be wrong."""
    text, _, warnings = decode_verbatim(data)
    return tidied(text), warnings


def decode_verbatim(data: bytes, chosen: str | None = None) -> tuple[str, str, list[str]]:
    """The text as it stands, its encoding, and the warnings."""
    if not (encoding := chosen or encoding_of(data)):
        raise BadFile("The file is not text, or is damaged: it holds NUL or other control characters.")
    text, warnings = data.decode(encoding, "replace").removeprefix("\ufeff"), []
    if not chosen and is_legacy(encoding):
        warnings.append(
            f"The file is not UTF-8, so it was read as {ENCODINGS[encoding]}. Check the letters of its names."
            + _stray_byte(data)
        )
    if _DAMAGED in text:
        warnings.append(f"Line {_line_of(_DAMAGED, text)} has a damaged character, shown as {_DAMAGED}.")
    if "\0" in (text := text.rstrip("\0")):
        raise BadFile(f"The file is not text, or is damaged: line {_line_of(chr(0), text)} holds a NUL character.")
    return text, encoding, warnings


def _stray_byte(data: bytes) -> str:
    """One is enough to have all of a UTF-8 file read as something else."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return (
            f" If it was meant to be UTF-8, line {line} has a stray byte, 0x{data[error.start]:02X}: retype that line."
        )
    return ""


def is_legacy(encoding: str) -> bool:
    return encoding != "ascii" and encoding not in UNICODE


def _line_of(character: str, text: str) -> int:
    return text.count("\n", 0, text.index(character)) + 1


def tidied(text: str) -> str:
    return cleaned(text.replace("\r\n", "\n").replace("\r", "\n"))


def cleaned(text: str) -> str:
    return _composed(_INVISIBLE.sub("", text))


def _composed(text: str) -> str:
    """Joins accents to their letters, a short run at a time: on one long run of accents that takes quadratic time."""
    return text if text.isascii() else _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
