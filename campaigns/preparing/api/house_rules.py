"""House rules and the calendar over REST, for referees."""

import uuid

from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api import (
    ApiError,
    RefereeView,
    answer,
    operation,
    parse,
    parse_change,
)
from campaigns.access.models import Campaign
from campaigns.preparing.calendars import months_of, set_calendar
from campaigns.preparing.house_rules import change_house_rules, defaults_of, replace_house_rules, rules_of
from campaigns.preparing.schemas import HouseRules, HouseRulesChange, Months
from rules.core.house_rules import HouseRuleError


def _rules(campaign: Campaign) -> Response:
    rules = HouseRules(
        ruleset=campaign.ruleset,
        house_rules=campaign.house_rules,
        rules=rules_of(campaign).model_dump(mode="json"),
        defaults=defaults_of(campaign).model_dump(mode="json"),
    )
    return answer(rules)


class CampaignHouseRules(RefereeView):
    tag = "Rules"

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, HouseRuleError):
            exc = ApiError(400, "invalid", str(exc), {name: [f"{fault}."] for name, fault in exc.faults.items()})
        return super().handle_exception(exc)

    @operation("get_house_rules", {200: HouseRules})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The campaign's changes, the rules that result, and the defaults."""
        return _rules(self.viewer.campaign)

    @operation("replace_house_rules", {200: HouseRules}, body=HouseRulesChange)
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the house rules. Whatever is not sent goes back to its default."""
        return _rules(
            replace_house_rules(self.viewer.campaign, parse_change(HouseRulesChange, request, HouseRules).house_rules)
        )

    @operation("update_house_rules", {200: HouseRules}, body=HouseRulesChange)
    def patch(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Change only the rules sent. Null resets a rule, or removes an added terrain or kind."""
        return _rules(
            change_house_rules(self.viewer.campaign, parse_change(HouseRulesChange, request, HouseRules).house_rules)
        )


class CampaignCalendar(RefereeView):
    tag = "Rules"

    @operation("get_calendar", {200: Months})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The months of the campaign's year."""
        return answer(Months(months=months_of(self.viewer.campaign)))

    @operation("replace_calendar", {200: Months}, body=Months)
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the months. No day is gained or lost: dates, past ones too, are only named anew."""
        campaign = set_calendar(self.viewer.campaign, parse(Months, request.data).months)
        return answer(Months(months=months_of(campaign)))
