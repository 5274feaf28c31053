"""House rules and the calendar over REST, for referees."""

import uuid

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import ApiError, Error, RefereeView, parse
from campaigns.access.models import Campaign
from campaigns.preparing.calendars import months_of, set_calendar
from campaigns.preparing.house_rules import change_house_rules, defaults_of, replace_house_rules, rules_of
from campaigns.preparing.schemas import HouseRules, HouseRulesChange, Months
from rules.core.house_rules import HouseRuleError


def _rules(campaign: Campaign) -> Response:
    answer = HouseRules(
        ruleset=campaign.ruleset,
        house_rules=campaign.house_rules,
        rules=rules_of(campaign).model_dump(mode="json"),
        defaults=defaults_of(campaign).model_dump(mode="json"),
    )
    return Response(answer.model_dump())


class CampaignHouseRules(RefereeView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, HouseRuleError):
            exc = ApiError(400, "invalid", str(exc), {name: [f"{fault}."] for name, fault in exc.faults.items()})
        return super().handle_exception(exc)

    @extend_schema(responses={200: HouseRules, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The campaign's changes, the rules that result, and the defaults."""
        return _rules(self.viewer.campaign)

    @extend_schema(request=HouseRulesChange, responses={200: HouseRules, "4XX": Error})
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the house rules. Whatever is not sent goes back to its default."""
        return _rules(replace_house_rules(self.viewer.campaign, parse(HouseRulesChange, request.data).house_rules))

    @extend_schema(request=HouseRulesChange, responses={200: HouseRules, "4XX": Error})
    def patch(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Change only the rules sent. Null resets a rule, or removes an added terrain or kind."""
        return _rules(change_house_rules(self.viewer.campaign, parse(HouseRulesChange, request.data).house_rules))


class CampaignCalendar(RefereeView):
    @extend_schema(responses={200: Months, "4XX": Error})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The months of the campaign's year."""
        return Response(Months(months=months_of(self.viewer.campaign)).model_dump())

    @extend_schema(request=Months, responses={200: Months, "4XX": Error})
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the months. No day is gained or lost: dates, past ones too, are only named anew."""
        campaign = set_calendar(self.viewer.campaign, parse(Months, request.data).months)
        return Response(Months(months=months_of(campaign)).model_dump())
