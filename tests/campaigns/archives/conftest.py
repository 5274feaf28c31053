import pytest

from tests.campaigns.archives.saga import Saga


@pytest.fixture
def saga(db):
    return Saga()
