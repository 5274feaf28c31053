import pytest

from tests.campaigns.play.seats import Seat


@pytest.fixture
def referee(cast):
    return Seat(cast.referee_token, cast.party)


@pytest.fixture
def player(cast):
    return Seat(cast.player_token, cast.party)
