"""The reveal brush. Only orders change a chart, so a stroke gives an order, and undoing it gives the party `undo`."""

from typing import Any

from django.db import transaction

from campaigns.access.models import Seat
from campaigns.common.exceptions import Conflict, InvalidField
from campaigns.common.idempotency import record_done
from campaigns.mapmaking.editor.history import begin_edit
from campaigns.mapmaking.models import Edit
from campaigns.mapmaking.schemas.editor import ChartStroke
from campaigns.maps.models import Map
from campaigns.parties.models import Party
from campaigns.parties.selectors import parties_for
from campaigns.play.models import Order, Status
from campaigns.play.presenters.parties import last_order
from campaigns.play.services.orders import await_order, give_order
from rules.core.words import counted
from rules.rulesets import read_order

WAIT_SECONDS = 20


def apply_stroke(map: Map, author: Seat, edit: ChartStroke) -> None:
    party = parties_for(author).filter(map=map, pk=edit.party).first()
    if not party:
        raise InvalidField("party", "No such party is on this map.")
    known = {"known": edit.known} if edit.type == "reveal" else {}
    order = _give_order_and_wait(author, party, {"type": edit.type, "hexes": edit.hexes, **known})
    hexes = counted(len(edit.hexes), "hex", "hexes")
    summary = f"reveal {hexes} to {party.name}" if edit.type == "reveal" else f"hide {hexes} from {party.name}"
    with transaction.atomic():
        begin_edit(map, author, summary, order)
        record_done()


def undo_or_redo_stroke(edit: Edit, order: Order, *, undo: bool) -> bool:
    """Undoes or redoes a stroke, and returns whether it could.

    If the party has had orders since, the step is dropped from the history and the chart is unchanged.
    """
    party, this = order.party, Edit.objects.filter(pk=edit.pk)
    after = last_order(party, referee=True)
    latest = party.entries.order_by("number").values_list("order", flat=True).last()
    if party.map_id != edit.map_id or (undo and latest != order.pk):
        this.delete()
        return False
    try:
        given = _give_order_and_wait(edit.author, party, {"type": "undo", "after": str(after)} if undo else order.body)
    except InvalidField:
        this.delete()
        return False
    with transaction.atomic():
        this.update(undone=undo, order=order if undo else given)
        record_done()
    return True


def _give_order_and_wait(author: Seat, party: Party, body: dict[str, Any]) -> Order:
    order = give_order(author, party, read_order(body))
    await_order(order, WAIT_SECONDS)
    if not order.settled:
        raise Conflict("pending", "The order is saved, and will show as soon as the server gets to it.")
    if order.status != Status.DONE:
        raise InvalidField("hexes", order.detail)
    return order
