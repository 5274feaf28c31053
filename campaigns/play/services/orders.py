"""The start of an order's life: it is stored, and a Celery task wakes a worker."""

import threading
import time
from contextlib import nullcontext
from weakref import WeakValueDictionary

from django.core.exceptions import PermissionDenied
from django.db import Error, IntegrityError, connection, transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.common.exceptions import Conflict
from campaigns.parties.models import Party
from campaigns.play.history import VERSION
from campaigns.play.models import Order, Status
from campaigns.play.selectors.asks import WAITS_FOR_DICE, status_seen, waiting_orders
from campaigns.play.services.proposals import announce_proposals, refusal_of_unknown_member, replace_earlier_proposals
from rules.core import orders
from rules.expedition.phases import TOWN_ORDERS
from rules.tasks import resolve_orders

_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.25
_UNDECIDED = (Status.PROPOSED, Status.PENDING)
_awaited = WeakValueDictionary[int, threading.Event]()


def give_order(seat: Seat, party: Party, order: orders.Order, idempotency_key: str = "") -> Order:
    if not seat.may_order:
        raise PermissionDenied("A read-only seat gives no orders.")
    if not seat.is_referee and order.referees_part:
        raise PermissionDenied(f"Only a referee may give {order.referees_part}.")
    # What the rules are sure to refuse is no matter for the referee to decide.
    hopeless = not party.is_active or (party.is_town and order.type not in TOWN_ORDERS)
    free = party.direct_orders or not order.needs_approval or hopeless
    direct = seat.is_referee or (free and not must_be_proposed(party))
    row = Order(
        campaign_id=party.campaign_id,
        party=party,
        given_by=seat,
        by_referee=seat.is_referee,
        idempotency_key=idempotency_key,
        version=VERSION,
        body=order.as_sent(),
        status=Status.PENDING if direct else Status.PROPOSED,
    )
    try:
        _store(row)
    except IntegrityError:
        earlier = seat.orders.filter(idempotency_key=idempotency_key).first() if idempotency_key else None
        if not earlier:
            raise
        if (earlier.party_id, earlier.body) != (party.pk, row.body):
            raise Conflict("key_reused", "That Idempotency-Key was used for a different order.") from None
        return earlier
    return row


def must_be_proposed(party: Party) -> bool:
    """Behind the curtain even a refusal would tell a player how things stand."""
    return party.is_screened and party.as_released().is_active


def _store(row: Order) -> None:
    if row.status == Status.PENDING:
        # One statement needs no transaction, but a caller's needs a savepoint to outlive a repeated key.
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            row.save()
        wake_a_worker(row)
        return
    with transaction.atomic():
        lock_campaign(row.campaign_id)
        if refusal := refusal_of_unknown_member(row):
            row.status, row.code, row.detail = Status.REFUSED, refusal.code, refusal.detail
            row.save()
            return
        row.save()
        replace_earlier_proposals(row)
        announce_proposals(row.party, new=row)


def wake_a_worker(order: Order) -> None:
    """If the broker is down the order is safe all the same, and the sweep will find it."""

    def enqueue() -> None:
        resolve_orders.apply_async((str(order.campaign_id), order.number), retry=False)

    transaction.on_commit(enqueue, robust=True)


@transaction.atomic
def decide_proposal(order: Order, approval: orders.RefereesDice | None, reason: str = "") -> None:
    """Approve it, with any dice of the referee's own, or with None decline it."""
    lock_campaign(order.campaign_id)
    order.refresh_from_db(fields=["status", "code", "detail"])
    if order.status != Status.PROPOSED:
        raise Conflict("not_proposed", f"That order no longer waits for a decision: it is {order.status}.")
    if approval and order.body["type"] != orders.Claim.type_name() and waiting_orders(order.party).exists():
        raise Conflict("waiting", WAITS_FOR_DICE)
    if approval:
        order.status, order.approval = Status.PENDING, approval.model_dump(mode="json", exclude_defaults=True)
        order.shown_as = "proposed" if order.party.is_screened else ""
        wake_a_worker(order)
    else:
        order.status, order.code = Status.REFUSED, "declined"
        order.detail = f"The referee declined it: {reason}" if reason else "The referee declined it."
    order.save(update_fields=["status", "approval", "code", "detail", "shown_as"])
    announce_proposals(order.party, to_players=not order.shown_as)


def wake_requests(number: int) -> None:
    """Those of this process that wait for the order. Any others find out when they next look."""
    if played := _awaited.get(number):
        played.set()


def await_order(order: Order, seconds: float, *, referee: bool = True) -> None:
    """Refresh it until its reader can see that it is settled or waits for dice, or the time is up."""
    deadline, pause = time.monotonic() + seconds, _FIRST_PAUSE
    played = _awaited.setdefault(order.number, threading.Event())
    while status_seen(order, referee=referee) in _UNDECIDED and (left := deadline - time.monotonic()) > 0:
        # Back to the pool between polls, or a few waiting requests would starve the rest.
        if not connection.in_atomic_block and connection.vendor != "sqlite":
            connection.close()
        played.wait(min(pause, left))
        played.clear()
        pause = min(1.3 * pause, _LONGEST_PAUSE)
        try:
            order.refresh_from_db(fields=["status", "code", "detail", "shown_as", "wait"])
        except Error:
            return  # the order is stored, and an error would say that it was not
