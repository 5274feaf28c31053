"""Asks, as each audience gets them."""

from campaigns.parties.models import Party
from campaigns.play.history import wait_of
from campaigns.play.models import Ask
from campaigns.play.presenters.parties import proposal_views
from campaigns.play.schemas.asks import AskView, KnownAsksMessage, TrueAsksMessage, WaitingOrder
from campaigns.play.selectors.asks import asks_of, open_asks, released_asks, waiting_orders
from rules.core.dice import parse_dice
from rules.core.words import spaced
from rules.expedition.asking import title_of

_ANSWERS_SHOWN = 3


def ask_view(ask: Ask) -> AskView:
    """Of a row from `asks_of`."""
    dice, answered = parse_dice(ask.dice), ask.total is not None
    what = f"{ask.skill or spaced(ask.name)} ({ask.dice}{f' {ask.bonus:+}' * bool(ask.bonus)})"
    return AskView(
        id=ask.id,
        name=ask.name,
        title=title_of(ask.name),
        text=f"{ask.member}, roll {what}" if ask.member else f"Roll {what}",
        member=ask.member or None,
        player=vars(ask)["player"],
        dice=ask.dice,
        least=dice.lowest,
        most=dice.highest,
        bonus=ask.bonus,
        choices=ask.choices,
        total=ask.total,
        faces=ask.faces if answered else [],
    )


def known_asks(party: Party) -> KnownAsksMessage:
    return KnownAsksMessage(party_id=party.pk, asks=[ask for ask in map(ask_view, released_asks(party)) if ask.player])


def true_asks(party: Party) -> TrueAsksMessage:
    if not (order := waiting_orders(party).first()):
        return TrueAsksMessage(party_id=party.pk, asks=[], waiting=None)
    answered = asks_of(party).filter(order=order).exclude(total=None).order_by("-number")[:_ANSWERS_SHOWN]
    asks, wait = [ask_view(ask) for ask in open_asks(party)], wait_of(order)
    waiting = WaitingOrder(
        id=order.id,
        text=proposal_views([order])[0].text,
        so_far=wait.so_far,
        held=any(ask.player and ask.id in wait.held for ask in asks),
        answered=[ask_view(ask) for ask in answered][::-1],
    )
    return TrueAsksMessage(party_id=party.pk, asks=asks, waiting=waiting)
