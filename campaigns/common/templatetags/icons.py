"""Takes the place of Lucide's own tag, which opens its whole archive again for each icon, and parses the XML."""

import re
from functools import cache
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

register = template.Library()


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))


@register.simple_tag
@cache
def lucide(name: str, *, aria_hidden: str) -> str:
    svg = " ".join(_archive().read(f"{name}.svg").decode().split()).replace("> <", "><")
    return format_html('<svg aria-hidden="{}"{}', aria_hidden, mark_safe(re.sub('^<svg xmlns="[^"]*"', "", svg)))
