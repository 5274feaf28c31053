import json

import pytest

from tests.contract.breaks import breaks
from tests.contract.copies import CURRENT, RELEASED, generated, read, refresh
from tests.rules.kit import set_out

GONE = object()
PINS = "paths|/api/v1/campaigns/{campaign_id}/parties/{party_id}/pins/"
SHAPE = "components|schemas"
TEXT = {"type": "string"}


def changed(place, value):
    """The real schema, with one part replaced. Only the way down to it is copied."""

    def replaced(part, keys):
        if not keys:
            return value(part) if callable(value) else value
        whole = {**part, keys[0]: replaced(part.get(keys[0]), keys[1:])}
        return {key: each for key, each in whole.items() if each is not GONE}

    return replaced(generated(), place.split("|"))


def plus(*more):
    return lambda items: [*(items or ()), *more]


def test_the_committed_copy_is_current():
    assert json.dumps(read(CURRENT)) == json.dumps(generated()) or pytest.fail("Run scripts/schema.")


def test_nothing_that_was_released_is_broken():
    assert breaks(read(RELEASED), generated()) == []


@pytest.mark.parametrize("ruleset", ["acks", "odnd"])
def test_the_first_releases_rulesets_send_every_field_that_it_promised_of_a_member(ruleset):
    promised = read(RELEASED)["components"]["schemas"]["MemberView"]["required"]
    assert set_out(ruleset=ruleset).now.member().keys() >= set(promised)


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (PINS, GONE, "pins/: is gone"),
        (f"{PINS}|post", GONE, "pins/: is gone"),
        (f"{PINS}|post|operationId", "add_pin", "has another operationId"),
        (f"{PINS}|post|security", [{"cookieAuth": []}], "has lost a way to sign in"),
        (f"{PINS}|post|responses|201", GONE, "201: is gone"),
        (f"{PINS}|post|responses|429|headers", GONE, "Retry-After: is gone"),
        (f"{PINS}|post|requestBody|content|application/json", GONE, "application/json: is gone"),
        (f"{PINS}|get|parameters", [], "limit in query: is gone"),
        (f"{PINS}|get|parameters", plus({"name": "a", "in": "query", "required": True, "schema": TEXT}), "required"),
        (f"{PINS}|get|requestBody", {"required": True}, "body: is now required"),
        (f"{SHAPE}|NewPin|required", plus("kind"), "kind: is now required"),
        (f"{SHAPE}|NewPin|properties|kind", GONE, "kind: is gone"),
        (f"{SHAPE}|NewPin|properties|kind|enum", ["note"], "rumour: is gone"),
        (f"{SHAPE}|NewPin|properties|text|enum", ["Here"], "takes only some values"),
        (f"{SHAPE}|NewPin|properties|text|maxLength", 9, "has a tighter maxLength"),
        (f"{SHAPE}|NewPin|properties|text|minLength", 9, "has a tighter minLength"),
        (f"{SHAPE}|NewPin|properties|text|pattern", "^a", "has another pattern"),
        (f"{SHAPE}|NewPin|properties|text|type", "integer", "was string, and is integer"),
        (f"{SHAPE}|Move|properties|to", TEXT, "to: was null, and is string"),
        (f"{SHAPE}|Stride|properties|hex|maxLength", 2, "Stride: hex: has a tighter maxLength"),
        (f"{SHAPE}|Order|discriminator|mapping|rest", GONE, "rest: is gone"),
        (f"{SHAPE}|HexChange|properties|description", GONE, "description: is gone"),
        (f"{SHAPE}|PinView|properties|by", GONE, "by: is gone"),
        (f"{SHAPE}|TruePartyNow|properties|lost", GONE, "lost: is gone"),
        (f"{SHAPE}|Person|required", [], "name: may now be missing"),
        (f"{SHAPE}|Person|properties|name", {"anyOf": [TEXT, {"type": "null"}]}, "was string, and is null"),
        (f"{SHAPE}|MemberView|properties|mp|type", "number", "was integer, and is number"),
        (f"{SHAPE}|EventType|enum", ["camp"], "moved: is gone"),
        (f"{SHAPE}|HeartbeatMessage|properties|latest", TEXT, "was integer, and is string"),
        (f"{SHAPE}|PlayersSocketMessage", GONE, "PlayersSocketMessage: is gone"),
        ("webhooks|party_feed|post|parameters", [], "webhook-id in header: is gone"),
    ],
)
def test_a_breaking_change_is_named(place, value, words):
    found = breaks(generated(), changed(place, value))
    assert any(words in line for line in found), found


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths|/api/v1/ferries/", {"get": {"operationId": "list_ferries", "responses": {}}}),
        (f"{PINS}|post|description", "Other words."),
        (f"{PINS}|post|responses|418", {}),
        (f"{PINS}|get|parameters", plus({"name": "a", "in": "query", "schema": TEXT})),
        (f"{SHAPE}|NewPin|required", []),
        (f"{SHAPE}|NewPin|properties|colour", TEXT),
        (f"{SHAPE}|NewPin|properties|text|maxLength", 10**6),
        (f"{SHAPE}|NewPin|properties|hex", lambda was: {"anyOf": [was, {"type": "null"}]}),
        (f"{SHAPE}|Person|properties|colour", TEXT),
        (f"{SHAPE}|Person|properties|party", {"type": "string", "format": "uuid"}),
        (f"{SHAPE}|EventType|enum", plus("ferried")),
        (f"{SHAPE}|PlayersMessage|discriminator|mapping|map", "#/components/schemas/MapMessage"),
    ],
)
def test_growth_breaks_nothing(place, value):
    assert breaks(generated(), changed(place, value)) == []


def test_the_released_copy_changes_only_when_asked_and_never_to_hide_a_break(tmp_path):
    current, released = tmp_path / "current.json", tmp_path / "released.json"
    refresh(generated(), current, released, release=True)
    promised, grown = released.read_text(), changed(f"{SHAPE}|Person|properties|colour", TEXT)
    assert refresh(grown, current, released, release=False) == []
    assert read(current) == grown
    assert refresh(changed(PINS, GONE), current, released, release=True)
    assert released.read_text() == promised
    refresh(grown, current, released, release=True)
    assert breaks(read(released), generated())
