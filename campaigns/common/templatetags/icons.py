"""Takes the place of Lucide's own tag library, which copies and writes out an XML tree for every icon on a page."""

from functools import lru_cache

from django import template
from lucide.templatetags import lucide as original

register = template.Library()
register.simple_tag(lru_cache(maxsize=512)(original.lucide), name="lucide")
