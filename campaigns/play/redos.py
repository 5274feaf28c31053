"""What undo has taken back, kept for redo until anything else is played in the campaign.

Parties share caches, weather and charts, so one stack serves them all, and only its top can be redone.
"""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef, UUIDField

from campaigns.common.adapters import lazy_adapter
from campaigns.common.compiled import CompiledQuery, Parameter
from campaigns.parties.models import Party
from campaigns.play.before_images import Holder, pack, unpack
from campaigns.play.models import Order, Redo, Status
from rules.core.curtain_orders import Release, Reword
from rules.core.limits import UNDOS_KEPT_FOR_REDO
from rules.core.outcome import Outcome
from rules.core.party import VERSION
from rules.core.refusal import Refusal
from rules.expedition.undo_names import name_of

_OUTCOME = lazy_adapter(Outcome)
_PLAY_NOTHING = ("undo", "redo", Release.type_name(), Reword.type_name())
_PLAYED_SINCE = Order.objects.filter(
    party__campaign=OuterRef("order__campaign"), status=Status.DONE, seq__gt=OuterRef("order__seq")
).exclude(body__type__in=_PLAY_NOTHING)
_TOP = CompiledQuery(
    Redo.objects.filter(order__campaign=Parameter("campaign", UUIDField))
    .defer("outcome")
    .annotate(is_overtaken=Exists(_PLAYED_SINCE))
    .order_by("-pk")[:1]
)


def _top(campaign_id: UUID) -> Redo | None:
    top = _TOP.first(campaign=campaign_id)
    return top if top and top.version == VERSION and not top.is_overtaken else None


def name_of_redo(party: Party) -> str:
    """Blank if this party has nothing to redo."""
    top = _top(party.campaign_id)
    return top.name if top and top.party_number == party.number else ""


def read_redo(party: Party) -> Outcome | None:
    if not (top := _top(party.campaign_id)):
        return None
    unpack(holders_in(top.outcome))
    outcome = _OUTCOME.validate_python(top.outcome)
    if top.party_number != party.number:
        raise Refusal("nothing_to_redo", f"The latest undo took back an order of {outcome.party.name}. Redo it there.")
    return outcome


def record_redo(order: Order, outcome: Outcome) -> None:
    """Call it once the order has its place in the referees' feed."""
    if outcome.is_redone:
        Redo.objects.filter(pk__in=Redo.objects.filter(order__campaign=order.campaign_id).order_by("-pk")[:1]).delete()
    elif redo := outcome.redo:
        stack = Redo.objects.filter(order__campaign=order.campaign_id).order_by("-pk").values_list("pk", flat=True)
        kept = UNDOS_KEPT_FOR_REDO - 1 if _top(order.campaign_id) else 0
        Redo.objects.filter(pk__in=list(stack[kept:])).delete()
        last, played = redo.legs[-1], redo.legs[-1].played or redo.played
        day, whole_day = last.after.party.day, bool(order.body.get("day"))
        name = (
            f"all of day {day}"
            if whole_day
            else name_of(played.order["type"], last.events, day, order.party.map.naming)
        )
        data = _OUTCOME.dump_python(redo, mode="json")
        pack(holders_in(data))
        Redo.objects.create(order=order, party_number=int(redo.party.key), name=name, version=VERSION, outcome=data)


def holders_in(outcome: Holder) -> Iterator[Holder]:
    """The parts of a stored outcome that hold a party, in the order of play."""
    for leg in outcome["legs"]:
        yield from (leg["before"], leg["after"])
    yield outcome
    if outcome["other"]:
        yield from holders_in(outcome["other"])
