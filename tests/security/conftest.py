from tests.campaigns.access.conftest import call, co_referee  # noqa: F401
from tests.campaigns.conftest import cast, connect  # noqa: F401
