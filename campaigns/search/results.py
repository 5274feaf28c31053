"""Something found, before it is cut down to a snippet."""

import re
import uuid
from dataclasses import dataclass

from django.urls import reverse

from campaigns.maps.models import Feature, Map, MapHex, Page
from campaigns.maps.selectors.links import hex_address
from campaigns.parties.models import Party
from campaigns.search.schemas import Hit, HitKind
from campaigns.search.words import Query
from rules.core.markup import without_markup

_BULLET = re.compile(r"^[ \t]*+[-*+] +(?:\[[ xX]\] +)?", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    kind: HitKind
    name: str
    text: str
    url: str
    map: uuid.UUID | None = None
    hex: str | None = None
    page: uuid.UUID | None = None
    party: uuid.UUID | None = None
    day: int | None = None

    def hit(self, query: Query) -> Hit:
        """A word may be only in what the markup hides, such as a link's target."""
        plain = _BULLET.sub("", without_markup(self.text)) if self.kind in ("hex", "feature", "page") else self.text
        snippet = query.snippet(plain)
        if not snippet.marks and plain != self.text and (raw := query.snippet(self.text)).marks:
            snippet = raw
        return Hit.model_validate(vars(self) | {"snippet": snippet.text, "marks": snippet.marks})


def of_hex(hex: MapHex, map: Map) -> Result:
    name, text = f"Hex {map.naming.shown(hex.label)}", f"{hex.description}\n{hex.notes}"
    return Result("hex", name, text, hex_address(map, hex.label), map.pk, hex.label)


def of_feature(feature: Feature, map: Map) -> Result:
    text = f"{feature.text}\n{feature.notes}".strip() or feature.kind
    return Result("feature", feature.name, text, hex_address(map, feature.label), map.pk, feature.label)


def of_page(page: Page) -> Result:
    aliases = f"\nAlso called {', '.join(page.aliases)}." if page.aliases else ""
    url = reverse("page", args=[page.campaign_id, page.pk])
    return Result("page", page.name, (page.text or page.kind) + aliases, url, page=page.pk)


def of_day(kind: HitKind, text: str, party: Party, day: int) -> Result:
    url = f"{reverse('journal', args=[party.campaign_id, party.pk])}?day={day}#day-{day}"
    return Result(kind, f"{party.name}, {f'day {day}' if day else 'setting out'}", text, url, party=party.pk, day=day)
