"""Between a party's rows and the engine's `Party`, and a new party's row. Call these under the campaign's lock."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any
from uuid import uuid4

from campaigns.access.models import Audience, Campaign
from campaigns.common.adapters import lazy_adapter
from campaigns.common.revisions import RevisionCache
from campaigns.parties.models import COLUMNS, Cargo, Character, Lot, Party
from campaigns.parties.upgrades import has_board_hit_points, upgraded
from rules.core import party as engine
from rules.core.limits import PARTIES_IN_A_CAMPAIGN
from rules.core.members import Member
from rules.core.refusal import Refusal

_PARTY = lazy_adapter(engine.Party)
_SHEET = [field.name for field in fields(Member)]
_STORED = [field.attname for field in Party._meta.concrete_fields]
_LOT = ("kind", "quality", "count", "date", "age")
_CARGO = ("name", "weight", "coins", "value")
_BYTES_IN_A_ROW = 1_000  # roughly

_Rows = list[dict[str, Any]]

HOLDINGS = RevisionCache[str, _Rows](8_000_000, lambda rows: _BYTES_IN_A_ROW * (1 + len(rows)))
"""Parties' members, lots and cargo, which most orders leave as they are."""


def load_party(row: Party) -> engine.Party:
    if row.shown:
        return _released_party(row, row.shown["party"])
    held = HOLDINGS.get(row, ("members", "lots", "cargo"), lambda missing: _read_holdings(row))
    stores = {"lots": held["lots"], "cargo": held["cargo"], "water": row.water, "containers": row.containers}
    stores["stock"] = row.progress.get("stock", {})
    hex = row.map.grid.hex_at(row.column, row.row)
    columns = {name: getattr(row, name) for name in COLUMNS}
    keys = {"key": str(row.number), "map": str(row.map.number)}
    data = {**row.progress, **columns, **keys, "hex": hex, "members": held["members"], "stores": stores}
    return _PARTY.validate_python(upgraded(data))


def dump_party(party: engine.Party) -> dict[str, Any]:
    return dict(_PARTY.dump_python(party, mode="json"))


def _released_party(row: Party, data: dict[str, Any]) -> engine.Party:
    """The characters of a player who has left since are nobody's."""
    seats = {str(id) for id in row.campaign.seats.values_list("pk", flat=True)}
    members = [member if member["player"] in seats else member | {"player": None} for member in data["members"]]
    return _PARTY.validate_python(upgraded(data | {"members": members}))


def _read_holdings(row: Party) -> dict[str, _Rows]:
    # Undo can bring back the id of a player who has left, whose characters are nobody's all the same.
    sheets = row.characters.values(*_SHEET, "player__role")
    return {
        "members": [{**sheet, "player": str(sheet["player"]) if sheet["player__role"] else None} for sheet in sheets],
        "lots": list(row.lots.values(*_LOT)),
        "cargo": list(row.cargo.values(*_CARGO)),
    }


def save_party(
    row: Party,
    old: engine.Party,
    new: engine.Party,
    passing: Collection[str] = (),
    *,
    unseen: bool = False,
    also: Collection[str] = (),
) -> None:
    """Write what differs. The characters whose keys are `passing` to another party keep their rows.

    A change that is `unseen`, behind the curtain, leaves the audience its old name. `also` names other fields to save.
    """
    assert not row.shown, "That is the players' copy."
    data = _PARTY.dump_python(new, mode="json")
    stored = () if has_board_hit_points(row.progress) else old.members  # an upgrade has changed them since
    was = vars(row).copy()
    if new.map != old.map:
        row.map = row.campaign.maps.get(number=int(new.map))
    if new.heir != old.heir:
        row.heir = row.campaign.parties.listed().get(number=int(new.heir)) if new.heir else None
    row.set_columns(data)
    if (new.members, new.stores.lots, new.stores.cargo) != (stored, old.stores.lots, old.stores.cargo):
        row.revision = uuid4()
    row.save(update_fields=[name for name in _STORED if name in also or getattr(row, name) != was[name]])
    if new.name != old.name and not unseen:
        Audience.objects.filter(pk=row.audience_id).update(name=new.name)
    if gone := {member.key for member in old.members}.difference((member.key for member in new.members), passing):
        row.characters.filter(key__in=gone).update(party=None, player=None)
    if new.members != stored:
        _save_members(row, stored, new, data["members"])
    if new.stores.lots != old.stores.lots:
        row.lots.all().delete()
        Lot.objects.bulk_create(Lot(party=row, **lot) for lot in data["stores"]["lots"])
    if new.stores.cargo != old.stores.cargo:
        row.cargo.all().delete()
        Cargo.objects.bulk_create(Cargo(party=row, **item) for item in data["stores"]["cargo"])


def _save_members(row: Party, stored: tuple[Member, ...], new: engine.Party, sheets: list[dict[str, Any]]) -> None:
    if newcomers := {member.key for member in new.members} - {member.key for member in stored}:
        left = Party.objects.filter(campaign=row.campaign_id, characters__key__in=newcomers)
        left.exclude(pk=row.pk).update(revision=uuid4())
        _forget_strangers(row, {member.key: member.name for member in new.members if member.key in newcomers})
    Character.objects.bulk_create(
        (
            Character(campaign_id=row.campaign_id, party=row, position=n, player_id=sheet.pop("player"), **sheet)
            for n, (member, sheet) in enumerate(zip(new.members, sheets, strict=True))
            if stored[n : n + 1] != (member,)
        ),
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["party", "position", *(name for name in _SHEET if name != "key")],
    )


def _forget_strangers(row: Party, names: dict[str, str]) -> None:
    """Undoing a member's arrival frees their key, and whoever gets it next must not get their notes."""
    removed = Character.objects.filter(campaign=row.campaign_id, party=None, key__in=names)
    if strangers := [id for id, key, name in removed.values_list("id", "key", "name") if name != names[key]]:
        Character.objects.filter(id__in=strangers).delete()


def refusal_of_another_party(campaign: Campaign) -> Refusal | None:
    if campaign.parties.active().count() < PARTIES_IN_A_CAMPAIGN:
        return None
    return Refusal("too_many_parties", f"A campaign is limited to {PARTIES_IN_A_CAMPAIGN} parties at a time.")


def next_number(campaign: Campaign) -> int:
    """That of a party which was undone, if one is free, so that forming it again gives the same dice."""
    if refusal := refusal_of_another_party(campaign):
        raise refusal
    parties = list(campaign.parties.values_list("number", "state"))
    used = {number for number, state in parties if state != "undone"}
    return min({number for number, _ in parties} - used, default=max(used, default=0) + 1)


def new_party(campaign: Campaign, number: int, name: str, **fields: Any) -> Party:
    audience = Audience.objects.create(campaign=campaign, name=name)
    return campaign.parties.create(number=number, audience=audience, name=name, **fields)
