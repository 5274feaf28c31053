from campaigns.play.models import Order
from campaigns.play.services.orders import give_order
from rules.rulesets import read_order
from tests.campaigns.routes.roles import MEMBERS, ORDERERS, PARTY, REFEREES, InPerson, allow


def _players_ask(cast):
    """Made by hand, so that the party is not held up for the routes that come after."""
    character = cast.party.characters.first()
    cast.party.characters.filter(pk=character.pk).update(player=cast.player.seat)
    order = PATH_PARTS["order_id"](cast)
    whose = {"member_key": character.key, "member": character.name, "bonus": 0}
    return Order.objects.get(id=order).asks.create(name="save", dice="d20", faces=[9], choices=[], **whose).id


ROUTES = {
    "campaign": allow(GET=MEMBERS),
    "table": allow(GET=REFEREES),
    "table-panel": allow(GET=REFEREES),
    "players-map": allow(GET=PARTY),
    "television": allow(GET=PARTY),
    "manifest": allow(GET=PARTY),
    "players-panel": allow(GET=PARTY),
    "api-party": allow(GET=PARTY),
    "api-chart": allow(GET=PARTY),
    "api-chart-overview": allow(GET=PARTY),
    "api-held-lines": allow(GET=REFEREES),
    "api-log": allow(GET=PARTY),
    "api-market": allow(GET=PARTY),
    "api-bills": allow({"type": "buy", "kind": "rations", "count": 1}, POST=PARTY),
    "api-party-feed": allow(GET=PARTY),
    "api-route": allow({"to": "0304"}, GET=PARTY),
    "api-reach": allow({"creature": "Ada"}, GET=PARTY),
    "api-proposals": allow(GET=PARTY),
    "api-orders": allow({"type": "start_day"}, GET=PARTY, POST=ORDERERS),
    "api-order": allow(GET=PARTY),
    "api-used-hexes": allow(GET=REFEREES),
    "api-approve": allow(POST=REFEREES),
    "api-roll": allow(POST=REFEREES),
    "api-cancel": allow(POST=REFEREES),
    "api-asks": allow(GET=PARTY),
    "api-ask": allow(POST=InPerson({"referee", "referee_token", "player"})),
    "api-decline": allow(POST=REFEREES),
}

PATH_PARTS = {
    "party_id": lambda cast: cast.party.pk,
    "ask_id": _players_ask,
    "name": lambda cast: "day",
    "order_id": lambda cast: give_order(cast.player.seat, cast.party, read_order({"type": "start_day"})).id,
}
