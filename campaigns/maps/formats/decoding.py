"""From a text file's bytes, however it was saved, to clean text with "\\n" between lines."""

import codecs
import re
import unicodedata

from campaigns.maps.drafts import MapFileError

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LEGACY = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "cp1251": "Windows-1251", "mac_roman": "Mac Roman"}
# Colour codes come with text that was saved from a terminal.
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff]")
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,64}")
_SAMPLE = 4096


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding had to be guessed."""
    encoding, warnings = wide_encoding(data) or "utf-8", []
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or data.startswith(codecs.BOM_UTF8):
            raise MapFileError(f"The file is damaged or cut short: it stops being {encoding.upper()}.") from error
        encoding = _legacy_encoding(data[max(0, error.start - _SAMPLE) : error.start + _SAMPLE])
        text = data.decode(encoding, "replace")
        warnings.append(
            f"The file is not UTF-8, so it was read as {_LEGACY[encoding]}. If names look wrong, save it as UTF-8."
        )
    text = text.rstrip("\0").replace("\r\n", "\n").replace("\r", "\n")
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise MapFileError(f"The file is not text, or is damaged: line {line} holds a NUL character.")
    return cleaned(text), warnings


def cleaned(text: str) -> str:
    return _composed(_INVISIBLE.sub("", text))


def _composed(text: str) -> str:
    """Joins accents to their letters, a short run at a time: on one long run of accents that takes quadratic time."""
    return text if text.isascii() else _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero beside most digits and letters.
    sample = data[:_SAMPLE]
    even, odd = (sample[start::2].count(0) > len(sample) / 4 for start in (0, 1))
    return None if even == odd else "utf-16-be" if even else "utf-16-le"


def _legacy_encoding(sample: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and few files need it.

    plausible = from_bytes(sample, cp_isolation=list(_LEGACY))
    if not plausible:
        return "cp1252"
    # A few names are too little to tell languages by, so of the cleanest readings take the commonest encoding.
    least = min(match.chaos for match in plausible)
    cleanest = {name for match in plausible if match.chaos == least for name in match.could_be_from_charset}
    return next((name for name in _LEGACY if name in cleanest), "cp1252")
