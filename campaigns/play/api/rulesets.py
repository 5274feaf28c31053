"""A campaign's ruleset over REST, for referees."""

import uuid

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView, answer
from campaigns.access.models import Campaign
from campaigns.common.api import A_FILE, operation, parse, parse_change
from campaigns.play.api.files import TomlView
from campaigns.play.presenters.rulesets import preview
from campaigns.play.schemas.rulesets import PlayedRuleset, RulesetChange, RulesetChoice, RulesetPreview, RulesetTrial
from campaigns.play.selectors.rulesets import chosen_file, plan_change, uploaded_text
from campaigns.play.services.rulesets import change_ruleset
from rules.rulesets import custom_file


def _played(campaign: Campaign) -> Response:
    about = campaign.ruleset_file.heading.model_dump(include={"name", "summary", "credit"})
    return answer(PlayedRuleset(ruleset=campaign.ruleset, text=campaign.ruleset_text, **about))


class CampaignRuleset(RefereeView):
    tag = "Rules"

    @operation("get_ruleset", {200: PlayedRuleset})
    def get(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """The ruleset that the campaign plays, and its own file if it has one."""
        return _played(self.seat.campaign)

    @operation("replace_ruleset", {200: PlayedRuleset}, body=RulesetChoice, refuses=[409])
    def put(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Play by a built-in ruleset or a file. Unless only numbers differ, every party must be between days."""
        choice = parse_change(RulesetChoice, request, PlayedRuleset)
        change_ruleset(self.seat, chosen_file(self.seat.campaign, choice.ruleset, choice.text))
        return _played(Campaign.objects.get(pk=campaign_id))


class RulesetPreviews(RefereeView):
    tag = "Rules"

    @operation("preview_ruleset", {200: RulesetPreview}, body=RulesetTrial, keyed=False)
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """What that change would do, and a week played by a sample party. Nothing is changed."""
        campaign, trial = self.seat.campaign, parse(RulesetTrial, request.data)
        return answer(preview(plan_change(campaign, chosen_file(campaign, trial.ruleset, trial.text)), trial.seed))


class RulesetFile(TomlView):
    @operation("export_ruleset", {(200, "application/toml"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: uuid.UUID) -> HttpResponse:
        """The file of the ruleset that the campaign plays, without its house rules."""
        return HttpResponse(self.seat.campaign.ruleset_file.text, "application/toml; charset=utf-8")

    @operation("import_ruleset", {200: RulesetChange}, body=A_FILE, refuses=[409])
    def post(self, request: Request, campaign_id: uuid.UUID) -> Response:
        """Play by this TOML file, as `replace_ruleset` does with its text."""
        text, warnings = uploaded_text(self.sent_file())
        change = change_ruleset(self.seat, custom_file(text))
        return answer(change.model_copy(update={"changes": [*warnings, *change.changes]}))
