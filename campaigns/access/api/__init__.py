"""What every API route shares: its viewer, the parsing of its input, and the one shape of an error."""

from campaigns.access.api.base import CampaignView, RefereeView
from campaigns.access.api.errors import ApiError, Error, exception_handler
from campaigns.access.api.parsing import parse

__all__ = ["ApiError", "CampaignView", "Error", "RefereeView", "exception_handler", "parse"]
