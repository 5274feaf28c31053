"""Two campaigns that differ only in what the party has not learned send its webhooks the same."""

import pytest

from campaigns.webhooks import summaries
from campaigns.webhooks.services import add_webhook
from rules.rulesets import RULESETS
from tests.campaigns.twins import SECRET_DICE, Twin, bare_map, map_full_of_secrets
from tests.campaigns.webhooks.rounds import deliver_all


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_partys_webhooks_cannot_tell_twin_campaigns_apart(db, receiver, monkeypatch, ruleset):
    monkeypatch.setattr(summaries._PICTURE, "width", 300)
    plain, secretive = map(Twin, [ruleset] * 2, (bare_map(), map_full_of_secrets()), SECRET_DICE[ruleset])
    for twin, monster in ((plain, "Rabbit"), (secretive, "Gorgon")):
        for kind in ("signed", "discord"):
            add_webhook(twin.party.audience, kind, f"{receiver.url}/{kind}")
        for order, fields in (
            *(("start_day", {}), ("move", {"direction": "s"}), ("end_day", {})),
            *(("start_day", {}), ("encounter", {"name": monster}), ("undo", {})),
        ):
            twin.referee_orders(order, **fields)
            if twin is secretive:
                twin.referee.play("place", hex="0707", secretly=True)
                deliver_all()
                twin.referee.play("undo")
            deliver_all()
        heard, receiver.heard = sorted(receiver.heard, key=lambda each: each.path), []
        twin.heard += [(each.path, each.headers.get("webhook-id", "")[36:], each.parts or each.body) for each in heard]
        assert len([each for each in heard if each.picture]) == 3

    assert secretive.referee.view()["lost"] == ("drift" in secretive.secret_rolls)
    assert plain.bytes_heard() == secretive.bytes_heard()
