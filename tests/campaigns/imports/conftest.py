import pytest

from tests.campaigns.imports.desk import Desk


@pytest.fixture
def desk(cast):
    return Desk(cast)
