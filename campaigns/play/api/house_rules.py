"""House rules over REST, for referees."""

import uuid

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.access.models import Campaign
from campaigns.common.api import A_FILE, operation, parse_change
from campaigns.play.api.files import TomlView
from campaigns.play.house_rules_file import import_rules, write_rules
from campaigns.play.schemas.house_rules import HouseRules, HouseRulesChange, ImportedRules
from campaigns.play.selectors.house_rules import game_as_written
from campaigns.play.services.house_rules import change_house_rules, replace_house_rules
from rules.core.house_rules import Tree
from rules.expedition.ruleset import Ruleset


def _as_played(game: Ruleset) -> Tree:
    """Creatures' speeds that follow a walker's are given as they now stand."""
    speeds = {"staged_speed": game.staged_speed, "table_speed_factor": game.speed_factor}
    rules = game.rules.model_copy(update={"encounters": game.rules.encounters.model_copy(update=speeds)})
    return rules.model_dump(mode="json")


def _rules(campaign: Campaign) -> Response:
    rules = HouseRules(
        ruleset=campaign.ruleset,
        house_rules=campaign.house_rules,
        rules=_as_played(campaign.game),
        defaults=_as_played(game_as_written(campaign)),
    )
    return answer(rules)


class CampaignHouseRules(RefereeView):
    tag = "Rules"

    @operation("get_house_rules", {200: HouseRules})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The campaign's changes, the rules that result, and the defaults."""
        return _rules(self.seat.campaign)

    @operation("replace_house_rules", {200: HouseRules}, body=HouseRulesChange)
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the house rules. Whatever is not sent goes back to its default."""
        sent = parse_change(HouseRulesChange, request, HouseRules)
        return _rules(replace_house_rules(self.seat.campaign, sent.house_rules))

    @operation("update_house_rules", {200: HouseRules}, body=HouseRulesChange)
    def patch(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Change only the rules sent. Null resets a rule, or removes an added terrain or kind."""
        sent = parse_change(HouseRulesChange, request, HouseRules)
        return _rules(change_house_rules(self.seat.campaign, sent.house_rules))


class HouseRulesFile(TomlView):
    @operation("export_house_rules", {(200, "application/toml"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: uuid.UUID) -> HttpResponse:
        """The calendar, and the rules that differ from the defaults, as a TOML file."""
        return HttpResponse(write_rules(self.seat.campaign), "application/toml; charset=utf-8")

    @operation("import_house_rules", {200: ImportedRules}, body=A_FILE)
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Replace the house rules and the calendar with a TOML file's. If it lacks one of the two, that one stays."""
        campaign, read = import_rules(self.seat.campaign, self.sent_file())
        return answer(ImportedRules(house_rules=campaign.house_rules, warnings=read.warnings))
