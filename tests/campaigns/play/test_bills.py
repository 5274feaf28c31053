import pytest
from django.urls import reverse

FOOD = {"type": "buy", "kind": "iron_rations", "count": 50}


def bill(seat, order):
    return seat.actor.client.post(seat.url("api-bills"), order, "application/json")


def test_a_bill_foretells_the_purchase_and_changes_nothing(cast, referee, player):
    features = reverse("api-features", args=[cast.campaign.pk, cast.map.pk, "0304"])
    referee.actor.client.post(features, {"name": "Thorpe", "kind": "town"}, "application/json")
    referee.play("place", hex="0304")
    referee.play("adjust_party", coins=3000)
    before, foretold = player.view(), bill(player, FOOD).json()
    assert player.view() == before
    assert (foretold["price"], before["day_mp"], foretold["party"]["day_mp"]) == (2500, 8, 4)
    referee.play(**FOOD)
    assert foretold["party"].items() <= player.view().items()


@pytest.mark.parametrize(
    ("order", "status", "code"),
    [
        (FOOD, 422, "no_market"),
        ({"type": "add_cargo", "name": "Idol"}, 422, "referees_only"),
        (FOOD | {"count": -1}, 400, "invalid"),
        ({"type": "set_off", "direction": "n"}, 400, "invalid"),
    ],
)
def test_there_is_no_bill_for_what_a_player_could_not_buy(player, order, status, code):
    response = bill(player, order)
    assert (response.status_code, response.json()["code"]) == (status, code)
