"""Changes a campaign's tables. Each is validated first: every roll has a row, and every link has a target."""

from collections.abc import Collection

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Campaign
from campaigns.play.selectors.pastes import BadName, Paste, Pasted
from campaigns.play.selectors.tables import TableSet
from rules.core.tables import TableError, TableKind
from rules.core.words import listed, spaced

TABLES_OF_A_KIND = 200


class TableConflict(TableError):
    """The request is valid, but conflicts with other tables or with another referee's change."""


@transaction.atomic
def save_tables(
    campaign: Campaign,
    kind: TableKind,
    name: str,
    text: str,
    *,
    editing: bool = False,
    version: str = "",
    replace: Collection[str] | bool = (),
) -> list[Pasted]:
    """Save every table in the text, or none. `version` is that of the text which the referee began editing.

    Only the table being edited is replaced unasked. `replace` has the ids of any others that may be, or is true.
    """
    paste = Paste(lock_campaign(campaign.pk), kind, name, text, editing=editing)
    was = paste.sets[kind].tables.get(name) if version else None
    if was and was.version != version:
        raise TableConflict("Another referee changed this table while you were editing. Save again to replace theirs.")
    paste.check()
    allowed = [each.id for each in paste.tables if replace] if isinstance(replace, bool) else replace
    if taken := [repr(spaced(each.key)) for each in paste.tables if each.replaces and each.id not in allowed]:
        raise BadName(f"There is already a table called {listed(taken)}. Agree to replace it, or choose another name.")
    for each in paste.tables:
        if each.text == paste.sets[each.table.kind].starters.get(each.key, "").rstrip():
            campaign.tables.filter(kind=each.table.kind, name=each.key).delete()
        else:
            campaign.tables.update_or_create(kind=each.table.kind, name=each.key, defaults={"text": each.text})
    for saved in {each.table.kind for each in paste.tables}:
        if campaign.tables.filter(kind=saved).count() > TABLES_OF_A_KIND:
            raise TableError(f"A campaign is limited to {TABLES_OF_A_KIND} {saved} tables of its own.")
    return paste.tables


@transaction.atomic
def discard_table(campaign: Campaign, kind: TableKind, key: str) -> None:
    """Delete one of the campaign's own tables, or put a changed one back to the starter."""
    table_set = TableSet(lock_campaign(campaign.pk), kind)
    if (table := table_set.tables.get(key)) and table.origin == "own" and table.linked_from:
        linkers = listed(map(spaced, table.linked_from))
        raise TableConflict(f"{table.title} cannot be deleted while it is linked to. First take it out of {linkers}.")
    try:
        table_set.check({other: text for other, text in table_set.own.items() if other != key})
    except TableError as error:
        raise TableConflict(f"The starter's links would not work with your other tables. {error}") from None
    campaign.tables.filter(kind=kind, name=key).delete()
