"""Reads a campaign file's zip: the manifest, the size limits and the lines. Nothing in it is trusted."""

import codecs
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.db import DatabaseError, InterfaceError
from pydantic import BaseModel, NonNegativeInt, ValidationError
from pydantic_core import from_json

from campaigns.common.exceptions import Refused
from campaigns.lifecycle.archives.records.base import Name
from campaigns.lifecycle.archives.sections import SECTIONS, Section
from campaigns.lifecycle.archives.upgrades import UPGRADES, Line
from rules.core.fields import explain

FORMAT = "hexcrawl-campaign"
MANIFEST = "manifest.json"
VERSION = 2

MEGABYTE = 1024 * 1024
MEGABYTES_UNPACKED = 10_000
# A line is parsed whole, so these bound the memory that an import takes. `--megabytes` raises them in proportion.
MEGABYTES_IN_A_LINE = 200
VALUES_IN_A_LINE = 4_000_000
_DAMAGED = "This file is damaged or incomplete. Export or copy it again."
_FOREIGN = "This is not a Hexcrawl campaign file."
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class ArchiveError(Refused):
    """A campaign file that cannot be imported. The message is shown to the user."""


class Manifest(BaseModel):
    name: Name
    lines: dict[str, NonNegativeInt]


class _LimitedReader:
    """Refuses any read over a megabyte, such as `zipfile` makes to load a directory of a million members."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > MEGABYTE:
            raise ArchiveError(_FOREIGN)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class Archive:
    def __init__(self, file: IO[bytes], megabytes: int = MEGABYTES_UNPACKED) -> None:
        self._megabytes = megabytes
        file.seek(0)
        if file.read(2) != b"PK":
            raise ArchiveError(_FOREIGN)
        with _reporting_damage():
            self._zip = ZipFile(cast(IO[bytes], _LimitedReader(file)))
        # One that was unpacked and zipped again may have gained a folder.
        found = [name for name in self._zip.namelist() if name.rpartition("/")[2] == MANIFEST]
        if len(found) != 1:
            raise ArchiveError(_FOREIGN)
        self._folder = found[0].removesuffix(MANIFEST)
        self.version, self.manifest = self._read_manifest()
        self._members = {name: self._member(f"{name}.jsonl") for name in self.manifest.lines}
        self._size = sum(member.file_size for member in self._members.values())
        self._read = self._rebuilt = 0
        if self._size > megabytes * MEGABYTE:
            size = self._size // MEGABYTE + 1
            raise _too_large(f"This campaign is {size:,} MB unpacked, and the limit is {megabytes:,} MB", size)

    def count_rebuilt(self, size: int) -> None:
        """What a patch stands for counts as unpacked, since it takes as long to check."""
        self._rebuilt += size
        if self._size + self._rebuilt > self._megabytes * MEGABYTE:
            what = f"This campaign's history is over the limit of {self._megabytes:,} MB once it is rebuilt"
            raise _too_large(what, 10 * self._megabytes)

    @property
    def share_read(self) -> float:
        return self._read / max(self._size, 1)

    def lines(self, section: Section) -> Iterator[tuple[int, Line, int]]:
        """Yields each line's number, its value upgraded to the current version, and its size."""
        count = 0
        for number, text in enumerate(self._texts(section), 1):
            if text := text.removeprefix(codecs.BOM_UTF8).strip():
                count += 1
                with errors_in(f"{section.file}, line {number}"):
                    line = _parsed(text)
                    for version in range(self.version, VERSION):
                        line = UPGRADES[version](section.name, line)
                yield number, line, len(text)
            elif number > 2 * count + 100:
                raise ArchiveError(f"{section.file} is mostly blank lines. {_DAMAGED}")
        if count != (listed := self.manifest.lines.get(section.name, 0)):
            raise ArchiveError(f"{section.file} has {count:,} lines, but its manifest lists {listed:,}. {_DAMAGED}")

    def _texts(self, section: Section) -> Iterator[bytes]:
        if section.name not in self._members:
            return
        with _reporting_damage(), self._zip.open(self._members[section.name]) as member:
            while text := self._line_of(member):
                self._read += len(text)
                yield text

    def _line_of(self, member: IO[bytes]) -> bytes:
        scale = max(1, self._megabytes // MEGABYTES_UNPACKED)
        megabytes, most = MEGABYTES_IN_A_LINE * scale, VALUES_IN_A_LINE * scale
        parts, values = [member.readline(MEGABYTE)], 0
        while parts[-1] and not parts[-1].endswith(b"\n"):
            values += sum(map(parts[-1].count, b",[{"))
            if len(parts) > megabytes or values > most:
                what = f"A line of {member.name} is over the limit ({megabytes:,} MB, or {most:,} values)"
                raise _too_large(what, 10 * scale * MEGABYTES_UNPACKED)
            parts.append(member.readline(MEGABYTE))
        return b"".join(parts)

    def _read_manifest(self) -> tuple[int, Manifest]:
        with _reporting_damage(), self._zip.open(self._member(MANIFEST)) as member:
            text = member.read(MEGABYTE // 16)
        with errors_in(MANIFEST):
            data = _parsed(text.removeprefix(codecs.BOM_UTF8))
            version = data.get("version")
            if data.get("format") != FORMAT or type(version) is not int or version < 1:
                raise ArchiveError(_FOREIGN)
            if version > VERSION:
                raise too_new(f"its format is version {version}, and this server reads up to {VERSION}")
            manifest = Manifest.model_validate(data)
        if strange := manifest.lines.keys() - {section.name for section in SECTIONS}:
            raise too_new(f"it has a section called {min(strange)[:40]!r}")
        return version, manifest

    def _member(self, name: str) -> ZipInfo:
        try:
            member = self._zip.getinfo(self._folder + name)
        except KeyError:
            raise ArchiveError(f"{name[:60]} is missing. {_DAMAGED}") from None
        # Only deflate can be unpacked a little at a time.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise ArchiveError("This zip is encrypted or packed in an unusual way. Use the file as it was exported.")
        return member


def _too_large(what: str, enough: int) -> ArchiveError:
    command = f"`hexcrawl import --megabytes {enough}`"
    return ArchiveError(f"{what}. If you trust the file, whoever runs the server can bring it in with {command}.")


def too_new(sign: str) -> ArchiveError:
    return ArchiveError(f"This file comes from a newer Hexcrawl: {sign}. Upgrade the server, then import it.")


@contextmanager
def errors_in(place: str) -> Iterator[None]:
    """Turns any exception caused by a value in the file into an ArchiveError that says where the value is."""
    try:
        yield
    except ValidationError as error:
        raise ArchiveError(f"{place}: {_printable(explain(error))}") from error
    except ValueError as error:
        raise ArchiveError(f"{place}: {_printable(str(error)).rstrip('.')}.") from error
    except (ArchiveError, DatabaseError, InterfaceError, MemoryError):
        raise
    except Exception as error:
        raise ArchiveError(f"{place}: the game cannot use this ({_printable(repr(error))}).") from error


def _printable(words: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in words[:300])


def _parsed(text: bytes) -> Line:
    if b"\\u0000" in text and _NUL.search(text):
        raise ValueError("text may not hold a NUL character")
    try:
        line = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise ValueError(f"this is not JSON in UTF-8 ({error})") from error
    if not isinstance(line, dict):
        raise ValueError("this should be a JSON object")
    return line


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error) as error:
        raise ArchiveError(_DAMAGED) from error
