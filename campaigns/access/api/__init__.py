"""What every API route shares: its viewer, its declaration, the parsing of its input, paging and errors."""

from campaigns.access.api.base import ApiView, CampaignView, RefereeView, answer
from campaigns.access.api.errors import ApiError, Error, exception_handler, invalid
from campaigns.access.api.operations import A_FILE, operation
from campaigns.access.api.paging import Page, PageQuery, paged, paged_list
from campaigns.access.api.parsing import parse, parse_change, parse_query

__all__ = [
    "A_FILE",
    "ApiError",
    "ApiView",
    "CampaignView",
    "Error",
    "Page",
    "PageQuery",
    "RefereeView",
    "answer",
    "exception_handler",
    "invalid",
    "operation",
    "paged",
    "paged_list",
    "parse",
    "parse_change",
    "parse_query",
]
