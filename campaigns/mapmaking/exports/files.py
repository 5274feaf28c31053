"""Writes a map or chart in the format asked for, or refuses and says what would work."""

from typing import NamedTuple

from csp.constants import NONE
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.mapmaking.exports.concurrency import turn
from campaigns.mapmaking.exports.subjects import Subject
from campaigns.mapmaking.formats.limits import BYTES_IN_A_FILE
from campaigns.mapmaking.schemas.exports import Format
from campaigns.maps.areas import Area
from campaigns.maps.drafts import Draft, DraftPicture
from rules.core.refusal import Refusal

HEXES_IN_A_PICTURE = 16_000
HEXES_ALONG_A_PICTURE = 200
MEDIA_TYPES: dict[Format, str] = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "txt": "text/plain",
    "csv": "text/csv",
    "markdown": "application/zip",
}
INERT = {"default-src": [NONE], "frame-ancestors": [NONE], "sandbox": True}
"""A second guard, behind the escaping: with this policy, an SVG opened from our origin can load and run nothing."""
_SIDE_OF_A_PART = 100


class File(NamedTuple):
    name: str
    media_type: str
    data: bytes


def download(subject: Subject, *, to_save: bool = True) -> HttpResponse:
    file = export(subject)
    headers = {
        "Content-Disposition": content_disposition_header(to_save, file.name),
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(file.data, file.media_type, headers=headers)


def export(subject: Subject) -> File:
    format = subject.options.format
    name = slugify(subject.name, allow_unicode=True)[:60] or "map"
    charset = "" if format in ("png", "markdown") else "; charset=utf-8"
    check_not_empty(subject.area)
    if format in ("svg", "png"):
        check_drawable(subject.area)
    with turn():
        return File(
            f"{name}.{'zip' if format == 'markdown' else format}", MEDIA_TYPES[format] + charset, _data(subject)
        )


def _data(subject: Subject) -> bytes:
    from campaigns.mapmaking.formats import sheets, text_mapper

    if subject.options.format in ("txt", "csv", "markdown"):
        draft = subject.draft()
        if not draft.hexes:
            raise _empty()
        if subject.options.format == "markdown":
            return _notes(subject, draft)
        write = sheets.write if subject.options.format == "csv" else text_mapper.write
        return write(draft).encode()

    # Imported late: these load fonts and drawings, which a server that never exports does not need.
    from campaigns.mapmaking.exports.images.page import draw
    from campaigns.mapmaking.exports.images.raster import rasterise

    page = draw(subject.plate())
    return rasterise(page, subject.options.width) if subject.options.format == "png" else page.svg.encode()


def _notes(subject: Subject, draft: Draft) -> bytes:
    from campaigns.mapmaking.exports.images.page import draw
    from campaigns.mapmaking.formats import vault

    room = BYTES_IN_A_FILE
    for handout, at, owner in subject.attach(draft):
        draft.pictures.append(DraftPicture(handout.name, data := bytes(handout.webp), at, owner))
        if (room := room - len(data)) < 0:
            raise vault.too_heavy()
    drawing = draw(subject.plate()).svg if _is_drawable(subject.area) else ""
    return vault.write(draft, vault.Source(subject.name, *subject.ids, drawing))


def check_not_empty(area: Area) -> None:
    if not all(area):
        raise _empty()


def _empty() -> Refusal:
    return Refusal("empty_area", "There are no hexes in that area. Choose other corners, or none for everything.")


def _is_drawable(area: Area) -> bool:
    columns, rows = map(len, area)
    return columns * rows <= HEXES_IN_A_PICTURE and max(columns, rows) <= HEXES_ALONG_A_PICTURE


def check_drawable(area: Area) -> None:
    if not _is_drawable(area):
        columns, rows = map(len, area)
        first, last = first_part(area).corners
        raise Refusal(
            "area_too_large",
            f"A picture holds at most {HEXES_IN_A_PICTURE:,} hexes, and {HEXES_ALONG_A_PICTURE} along a side; "
            f"this is {columns:,} by {rows:,}. Choose an area, such as {first} to {last}.",
        )


def first_part(area: Area) -> Area:
    return Area(*(span[:_SIDE_OF_A_PART] for span in area))
