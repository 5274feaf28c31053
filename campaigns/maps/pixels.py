"""From an uploaded file to plain, upright pixels."""

import math
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import TYPE_CHECKING

from django.conf import settings

from campaigns.common.exceptions import BadFile

if TYPE_CHECKING:
    from PIL.Image import Image

MEGAPIXELS = 100
LONGEST_SIDE = 65_500

_SIGNATURE = re.compile(rb"(?P<PNG>\x89PNG\r\n\x1a\n)|(?P<JPEG>\xff\xd8\xff)|(?P<WebP>RIFF....WEBP)", re.DOTALL)
# What Pillow's readers raise for bytes that make no sense.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)
_PNG_NOTES = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a PNG, JPEG or WebP does."""
    return bool(_SIGNATURE.match(data))


def can_be_read_smaller(data: bytes) -> bool:
    """Only a JPEG can, and not a progressive one: to read that at any size, the decoder holds all of it."""
    from PIL.JpegImagePlugin import JpegImageFile

    with suppress(*_DAMAGE):
        return not JpegImageFile(BytesIO(data)).info.get("progressive")
    return False


def measure(data: bytes) -> int:
    """How many pixels a picture has, by its header alone. Raises BadFile past a limit."""
    with _opened(data) as image:
        return image.width * image.height


def decode(data: bytes, *, megapixels: int = MEGAPIXELS, longest_side: int = LONGEST_SIDE) -> "Image":
    """The picture upright, in RGB on white, with none of the file's metadata, and scaled down if it is too long."""
    from PIL import ImageOps

    with _opened(data, megapixels) as image:
        if (scale := longest_side / max(image.size)) < 1:  # a JPEG can be read smaller, in far less time and memory
            image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        image.load()
        with suppress(*_DAMAGE):  # broken EXIF data does not spoil the picture
            ImageOps.exif_transpose(image, in_place=True)
        plain = _as_rgb(image)
    plain.thumbnail((longest_side, longest_side))
    plain.info = {}
    return plain


@contextmanager
def _opened(data: bytes, megapixels: int = MEGAPIXELS) -> Iterator["Image"]:
    from PIL import Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    if len(data) > settings.UPLOAD_MAX_SIZE:
        raise BadFile(f"A picture may be {settings.UPLOAD_MAX_SIZE // 2**20} MB at most.")
    too_large = f"A picture may have {megapixels} megapixels at most, and {LONGEST_SIDE:,} pixels along a side."
    signature = _SIGNATURE.match(data)
    if not signature:
        raise BadFile("This is not a PNG, JPEG or WebP picture. Save it as one of those first.")
    # Not Image.open, whose own limit is lower than ours and can only be changed for the whole process.
    readers: dict[str, Callable[[BytesIO], Image.Image]] = {
        "PNG": PngImagePlugin.PngImageFile,
        "JPEG": JpegImagePlugin.JpegImageFile,
        "WebP": WebPImagePlugin.WebPImageFile,
    }
    kind = str(signature.lastgroup)
    try:
        image = readers[kind](BytesIO(_without_text_chunks(data) if kind == "PNG" else data))
        if image.width * image.height > megapixels * 10**6 or max(image.size) > LONGEST_SIDE:
            raise BadFile(f"{too_large} This one is {image.width:,} by {image.height:,}: scale it down.")
        yield image
    except BadFile:
        raise
    except Image.DecompressionBombError as error:
        raise BadFile(too_large) from error
    except _DAMAGE as error:
        raise BadFile(f"This {kind} file is damaged or cut short. Save or download it again.") from error


def _without_text_chunks(png: bytes) -> bytes:
    """Strips a PNG's text chunks. Editors leave megabytes of them, which Pillow refuses to unpack."""
    kept, start, at = [], 0, 8
    while at + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        end = at + 12 + length
        if kind in _PNG_NOTES:
            kept.append(png[start:at])
            start = end
        elif kind == b"IEND" or not kind.isalpha():
            break
        at = end
    return b"".join([*kept, png[start:]])


def _as_rgb(image: "Image") -> "Image":
    from PIL import Image

    if image.mode.startswith("I"):
        # Converting 16-bit greys would clip nearly all of them to white.
        return image.point(lambda grey: grey / 257).convert("L").convert("RGB")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    # Colours under transparent pixels are often something that the author erased.
    clear = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(clear, mask=clear)
    return paper
