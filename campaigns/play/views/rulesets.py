"""The referee's page for changing a campaign's ruleset, and for writing one."""

import hashlib
import secrets
import uuid
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.models import Campaign
from campaigns.access.selectors import referee_of
from campaigns.common.decorators import ends_draft
from campaigns.common.exceptions import BadFile, Conflict
from campaigns.common.views import form_page
from campaigns.play.presenters.rulesets import preview, short_start
from campaigns.play.selectors.rulesets import chosen_file, plan_change, uploaded_text
from campaigns.play.services.rulesets import change_ruleset
from rules.core.house_rules import HouseRuleError
from rules.rulesets import RULESETS
from rules.rulesets.errors import RulesetError
from rules.rulesets.files import CUSTOM


@form_page
@ends_draft
def ruleset(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """A POST saves only what was previewed. Anything else comes back with its own preview."""
    referee = referee_of(request, campaign_id)
    campaign, posted = referee.campaign, request.method == "POST"
    chosen = request.POST.get("ruleset") or request.GET.get("to")
    text = request.POST.get("text", campaign.ruleset_text)
    context: dict[str, Any] = {}
    if chosen in RULESETS:
        context["other"] = tried = _tried(campaign, chosen, None)
    elif posted:
        context["own"] = tried = _tried(campaign, CUSTOM, text)
    if posted and "file" in tried and request.POST.get("tried") == tried["digest"]:
        try:
            change_ruleset(referee, tried["file"])
        except Conflict as obstacle:
            tried["preview"].obstacles = [str(obstacle)]
        else:
            messages.success(request, f"The campaign now plays by {tried['file'].name}.")
            return redirect("ruleset", campaign_id)
    context |= {
        "campaign": campaign,
        "played": campaign.ruleset_file,
        "rulesets": RULESETS.values(),
        "starts": {id: {"copy": file.text, "like": short_start(file)} for id, file in RULESETS.items()},
        "text": text,
        "version": _digest(campaign.ruleset_text),
        "unsaved": posted,
    }
    return render(request, "play/rulesets/ruleset.html", context, status=400 if posted else 200)


@require_POST
def trial(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """The faults or the preview of the text in the editor, or of a file, whose text then goes back to the editor."""
    campaign = referee_of(request, campaign_id).campaign
    text, context = request.POST.get("text", ""), dict[str, Any]()
    try:
        if file := request.FILES.get("file"):
            text, context["warnings"] = uploaded_text(file)
            context["uploaded"] = text
    except BadFile as error:
        context["tried"] = {"faults": [(None, str(error))]}
    else:
        context["tried"] = _tried(campaign, CUSTOM, text, seed=secrets.randbelow(10**6) * ("again" in request.POST))
    context["overtaken"] = request.POST.get("version") != _digest(campaign.ruleset_text)
    return render(request, "play/rulesets/trial.html", context | {"campaign": campaign, "form": "own"})


@require_safe
def download(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    file = referee_of(request, campaign_id).campaign.ruleset_file
    headers = {"Content-Disposition": content_disposition_header(True, f"{slugify(file.name) or 'ruleset'}.toml")}
    return HttpResponse(file.text, "application/toml; charset=utf-8", headers=headers)


def _tried(campaign: Campaign, ruleset: str, text: str | None, seed: int = 0) -> dict[str, Any]:
    try:
        file = chosen_file(campaign, ruleset, text)
        shown = preview(plan_change(campaign, file), seed)
    except RulesetError as error:
        return {"faults": error.faults}
    except HouseRuleError as error:
        return {"faults": [(None, f"It has no room for what the campaign has added. {error}")]}
    return {"file": file, "preview": shown, "digest": _digest(campaign.ruleset_file.text, file.text)}


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
