"""Preloads all of a page's modules. Left to itself, a browser spends a round trip on each level of imports."""

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from campaigns.common.scripts import BUNDLE, bundled, imported_by

register = template.Library()


@register.simple_tag
def module(name: str) -> str:
    files = imported_by(name)
    if not settings.DEBUG:
        files = list(dict.fromkeys(BUNDLE if each in bundled() else each for each in files))
    links = format_html_join("", '<link rel="modulepreload" href="{}">', ([static(each)] for each in files))
    return format_html('{}<script type="module" src="{}"></script>', links, static(name))
