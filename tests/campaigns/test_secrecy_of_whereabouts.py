"""Twin campaigns in which the party is not where its players believe, or is not going where they believe."""

import pytest

from campaigns.maps.drafts import DraftFeature, DraftHex, DraftPath
from tests.campaigns.twins import PURCHASE, SECRET_DICE, Twin, bare_map, map_full_of_secrets
from tests.rules.kit import food

OWN_WAYS = {
    "bx": [("activity", {"name": "forage"}), ("mode", {"mode": "canoe"}), ("mode", {"mode": "foot"})],
    "srd5": [
        *(("mode", {"mode": "canoe"}), ("mode", {"mode": "foot"})),
        *(("pace", {"pace": "slow"}), ("activity", {"name": "forage", "members": ["Ada"]})),
    ],
    "watches": [("activity", {"name": "supply", "members": ["Ada"]})],
}
CHANGED_ROLLS = {"bx": ("lost", 5, 2), "srd5": ("navigation", 19, 2), "watches": ("event", 3, 2)}


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", OWN_WAYS)
def test_a_player_cannot_tell_which_way_a_step_that_is_underway_really_goes(db, ruleset):
    drafts, (roll, *totals) = (bare_map(), map_full_of_secrets()), CHANGED_ROLLS[ruleset]
    for hex in (hex for draft in drafts for hex in draft.hexes.values()):
        hex.terrain = "swamp"
    sure, lost = twins = list(map(Twin, [ruleset] * 2, drafts, SECRET_DICE[ruleset]))
    for twin, total in zip(twins, totals, strict=True):
        twin.map.miles = 30
        twin.map.save()
        twin.referee.play("adjust_party", direct_orders=True, **({"boat": "canoe"} if twin.campaign.game.modes else {}))
        for track in twin.campaign.game.rules.tracks:
            twin.referee.play("adjust_member", member="Bo", changes={"tracks": {track: 2}})
        twin.referee_orders("start_day")
        for type, fields in OWN_WAYS[ruleset]:
            twin.referee.play(type, **fields, rolls=twin.secret_rolls)
            twin.look()
        twin.referee.play("move", direction="s", rolls=twin.secret_rolls)
        twin.referee.play("change_roll", roll=roll, total=total)
        twin.referee.play("split", name="Rear", members=["Bo"])
        twin.read_everything()
    truths = [twin.referee.view()["underway"]["direction"] for twin in twins]
    for twin in twins:
        twin.referee_orders("end_day")
        twin.referee_orders("travel", to="1012", days=3)
        twin.heard.append(twin.player.log())

    assert (truths[0] != truths[1], lost.referee.view()["lost"]) == (ruleset != "watches",) * 2
    assert sure.player.view()["hex"] != "1010"
    for ours, theirs in zip(sure.bytes_heard(), lost.bytes_heard(), strict=True):
        assert ours == theirs


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "believed", "true"),
    [("acks", "1010", "0505"), ("acks", "0505", "1010"), ("odnd", "1010", "1515"), ("bx", "0505", "1515")],
)
def test_a_player_cannot_tell_that_the_party_is_secretly_moved_into_a_town_or_out_of_one(db, ruleset, believed, true):
    """0505 is a town that the party has visited, 1515 one that it has not, and 1010 a field with its cache."""
    draft = bare_map()
    for spot, name in (((5, 5), "Fair"), ((15, 15), "Far")):
        draft.hexes[spot] = DraftHex("swamp", features=[DraftFeature(name, kind="town", prices={"percent": 300})])
        draft.paths.append(DraftPath("river", (spot, (spot[0], spot[1] + 1))))
    still, moved = twins = [Twin(ruleset, draft, {"weather": 2}) for _ in range(2)]
    for twin in twins:
        twin.referee.play(
            "adjust_party",
            coins=1000,
            water=10,
            **{"odnd": {"mode": "boat"}, "bx": {"boat": "river_boat"}}.get(ruleset, {}),
        )
        twin.referee.play("add_cargo", name="Idol", value=50)
        twin.referee.play("drop", supplies=[food(2)])
        for hex in ("0505", believed):
            twin.referee.play("place", hex=hex)
        twin.referee_orders("start_day")
        if twin is moved:
            twin.referee.play("place", hex=true, secretly=True)
        for bill in (PURCHASE, PURCHASE | {"count": 999}, {"type": "sell", "cargo": ["Idol"]}):
            twin.player_writes("api-bills", **bill)
        twin.read_everything()

    assert (moved.referee.view()["hex"], moved.player.view()["at_market"]) == (true, believed == "0505")
    for ours, theirs in zip(still.bytes_heard(), moved.bytes_heard(), strict=True):
        assert ours == theirs
