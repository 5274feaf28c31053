import uuid

import pytest

from tests.rules.kit import set_out, walker


@pytest.mark.parametrize(
    ("type", "fields", "code"),
    [
        ("split", {"name": "Scouts", "members": ["Tor"]}, "too_many_parties"),
        ("set_out", {"name": "Scouts", "members": ["Tor"]}, "not_a_town"),
        ("join", {"party": str(uuid.UUID(int=1))}, "unknown_party"),
        ("recruit", {"members": ["Ulf"]}, "no_town"),
        ("disband", {}, "no_town"),
    ],
)
def test_a_scenario_refuses_orders_for_two_parties(type, fields, code):
    assert set_out(members=[walker(), walker("Tor")]).refuses(type, **fields).startswith(code)


def test_a_party_that_has_ended_takes_only_undo():
    trek = set_out()
    party = trek.do("abandon").party
    assert (party.state, party.actions, party.steps) == ("abandoned", [], {})
    assert trek.refuses("start_day").startswith("party_ended")
    assert trek.do("undo").party.state == "active"
