import httpx
import pytest

from tests.browser.screens import load_dice, ready


@pytest.fixture
def demo(server):
    return server.demo()


@pytest.fixture
def table(server, demo, laptop):
    """The referee's page, with dice that bring no storm, no monster and no wrong turning."""
    load_dice(laptop)
    laptop.goto(server.url + demo["referee_path"])
    return ready(laptop)


@pytest.fixture
def player(server, demo, phone):
    phone.goto(server.url + demo["player_path"])
    return ready(phone)


@pytest.fixture
def api(server, demo):
    """The referee's client, at the party's address."""
    party = f"{server.url}/api/v1/campaigns/{demo['campaign']}/parties/{demo['party']}/"
    headers = {"Authorization": f"Bearer {demo['referee_token']}"}
    with httpx.Client(base_url=party, headers=headers, timeout=30, trust_env=False) as client:
        yield client


@pytest.fixture
def modules(server, laptop):
    """A page on the server's origin, into which a test can import scripts."""
    laptop.goto(server.url)
    return laptop
