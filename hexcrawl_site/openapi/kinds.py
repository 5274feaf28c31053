"""The unions of all orders, events and messages, discriminated by `type`. No single area can import them all."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from campaigns.feeds import messages
from hexcrawl_site.openapi.extensions import SHAPES, shapes_in
from hexcrawl_site.openapi.traversal import Json, name_of, ref
from rules.core.events import CONFIDED, TOLD
from rules.expedition.interpreter import ORDERS

MORE = "More types may come: pass over one that you do not know."
_SOCKET = "A WebSocket at the feed's path, with /ws/v1/ for /api/v1/, sends one of these in each frame."


def add_orders(shapes: Json) -> None:
    for name in ("Order", "BilledOrder"):
        shapes[name] = _union(shapes, map(name_of, shapes[name]["anyOf"]), "An order, by its `type`.")
    for kind in ORDERS.values():
        shapes[kind.__name__]["description"] += " For referees." * kind.for_referees
    for name in ("Proposal", "GivenOrder"):
        shapes[name]["properties"]["order"] = ref("Order") | {"description": f"As it was sent. {MORE}"}


def add_events(shapes: Json) -> None:
    shapes["EventType"] = _glossary(TOLD, "What players can be told.")
    shapes["RefereeEventType"] = _glossary(TOLD | CONFIDED, "Those of `EventType`, and then those for referees only.")
    for side in ("", "Referee"):
        fields = shapes[f"{side}EventView"]["properties"]
        fields["type"] = ref(f"{side}EventType")
        fields["text"]["description"] = "Ready to show or to post, as plain text, whatever the type."


def add_messages(shapes: Json) -> None:
    heartbeat, presence, trial = messages.HeartbeatMessage, messages.PresenceMessage, messages.TrialMessage
    for side, feed, live in (
        ("Players", messages.PlayersMessage, [heartbeat]),
        ("Referees", messages.RefereesMessage, [heartbeat, presence]),
    ):
        kinds = sorted(_kinds_of(feed), key=lambda kind: kind.__name__)
        for name, others, words in (
            ("Message", [], feed.__doc__),
            ("SocketMessage", live, _SOCKET),
            ("WebhookMessage", [trial], "What a signed webhook posts."),
        ):
            names = [_add_message(shapes, kind) for kind in (*kinds, *others)]
            shapes[side + name] = _union(shapes, names, f"{words} {MORE}")


def _kinds_of(base: type[BaseModel]) -> set[type[BaseModel]]:
    below = {kind for heir in base.__subclasses__() for kind in _kinds_of(heir)}
    return below | {base} if "type" in base.model_fields else below


def _add_message(shapes: Json, kind: type[BaseModel]) -> str:
    if kind.__name__ not in shapes:
        shapes |= shapes_in(kind) | shapes
        shapes[kind.__name__]["required"] = list(shapes[kind.__name__]["properties"])  # defaults are sent too
    return kind.__name__


def _union(shapes: Json, names: Iterable[str], description: str) -> Json:
    mapping: dict[str, str] = {}
    for name in names:
        shape = shapes[name]
        shape["required"] = sorted({"type", *shape.get("required", ())})
        tag = shape["properties"]["type"]
        for type in tag.get("enum") or [tag["const"]]:
            if mapping.setdefault(type, SHAPES + name) != SHAPES + name:
                raise TypeError(f"{name} and {mapping[type]} both have the type {type}.")
    return {
        "description": description,
        "oneOf": [{"$ref": address} for address in dict.fromkeys(mapping.values())],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }


def _glossary(meanings: Mapping[str, str], description: str) -> Json:
    lines = "\n".join(f"- `{type}`: {meaning}" for type, meaning in meanings.items())
    return {"type": "string", "enum": list(meanings), "description": f"{description} {MORE}\n\n{lines}"}
