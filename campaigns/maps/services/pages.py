"""A referee's changes to pages."""

import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.common.exceptions import InvalidField
from campaigns.maps.bulk import inserting, updating
from campaigns.maps.links import name_key
from campaigns.maps.models import Page
from campaigns.maps.schemas import NewPage, PageChange
from rules.core.limits import ALIASES_OF_A_PAGE, PAGES_IN_A_CAMPAIGN

PAGE_FIELDS = ("name", "kind", "aliases", "text")


def create_page(campaign: Campaign, new: NewPage) -> Page:
    return create_pages(campaign, [new])[0]


def create_pages(campaign: Campaign, new: Sequence[NewPage]) -> list[Page]:
    """All of them, or none."""
    with _editing_pages(campaign):
        if campaign.pages.count() + len(new) > PAGES_IN_A_CAMPAIGN:
            raise InvalidField("name", f"A campaign holds {PAGES_IN_A_CAMPAIGN:,} pages at most.")
        _check_names([each.name for each in new], campaign.pages.all())
        return Page.objects.bulk_create((Page(campaign=campaign, **each.model_dump()) for each in new), batch_size=100)


def change_page(page: Page, change: PageChange) -> Page:
    """Writes only the fields sent. Raises Page.DoesNotExist if it was deleted meanwhile."""
    with _editing_pages(page.campaign):
        page.refresh_from_db()
        old_name = page.name
        for field, value in change.model_dump(exclude_unset=True).items():
            setattr(page, field, value)
        if page.name != old_name:
            _check_names([page.name], page.campaign.pages.exclude(pk=page.pk))
        aliases = {name_key(alias): alias for alias in (*page.aliases, old_name)}
        page.aliases = [alias for key, alias in aliases.items() if key != name_key(page.name)]
        if len(page.aliases) > ALIASES_OF_A_PAGE:
            raise InvalidField("aliases", f"A page has {ALIASES_OF_A_PAGE} other names at most. Remove one first.")
        page.generated_with = None
        page.save()
        return page


def put_pages(campaign: Campaign, pages: Mapping[uuid.UUID, Mapping[str, Any] | None]) -> None:
    """Makes, replaces or deletes pages by their ids: all of them, or none. It is for a merge and its undo."""
    if not pages:
        return
    with _editing_pages(campaign):
        kept = {id: fields for id, fields in pages.items() if fields}
        others = campaign.pages.exclude(pk__in=list(pages))
        if others.count() + len(kept) > PAGES_IN_A_CAMPAIGN:
            raise InvalidField("name", f"A campaign holds {PAGES_IN_A_CAMPAIGN:,} pages at most.")
        _check_names([fields["name"] for fields in kept.values()], others)
        campaign.pages.filter(pk__in=pages.keys() - kept.keys()).delete()
        # Out of the way first, since one may take the name of another.
        stored = campaign.pages.filter(pk__in=list(kept))
        stored.update(name=Cast("id", TextField()), generated_with=None)
        old = set(stored.values_list("id", flat=True))
        for name in PAGE_FIELDS:
            updating(Page, name, ("id",), ((kept[id][name], id) for id in old)).run()
        inserting(Page, (Page(id=id, campaign=campaign, **kept[id]) for id in kept if id not in old)).run()


def delete_page(page: Page) -> None:
    """Parties keep what they were given of it."""
    with _editing_pages(page.campaign):
        page.delete()


@contextmanager
def _editing_pages(campaign: Campaign) -> Iterator[None]:
    with transaction.atomic():
        lock_campaign(campaign.pk)
        yield


def _check_names(names: Iterable[str], others: QuerySet[Page]) -> None:
    taken = {name_key(name): name for name in others.values_list("name", flat=True)}
    for name in names:
        if (key := name_key(name)) in taken:
            raise InvalidField("name", f"There is already a page called {taken[key]}.")
        taken[key] = name
