"""What every API route shares: who is asking, how often they may, and the one shape of an error."""

from campaigns.access.api.errors import ApiError, Error, exception_handler
from campaigns.access.api.parsing import parse
from campaigns.access.policy import BearerAuthentication, DenyAll, Throttle

# isort: split
# Importing DRF's views makes it look up the names above, so they come first.
from campaigns.access.api.base import CampaignView, RefereeView

__all__ = [
    "ApiError",
    "BearerAuthentication",
    "CampaignView",
    "DenyAll",
    "Error",
    "RefereeView",
    "Throttle",
    "exception_handler",
    "parse",
]
