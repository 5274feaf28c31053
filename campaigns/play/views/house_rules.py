"""The referee's page of house rules, and their import and export as a file, with the calendar."""

import uuid
from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.access.models import Campaign
from campaigns.access.selectors import referee_of
from campaigns.common.exceptions import BadFile
from campaigns.common.views import form_page
from campaigns.parties.services import load_party
from campaigns.play.forms.house_rules import RulesForm
from campaigns.play.house_rules_file import RulesFile, import_rules, write_rules
from rules.core.house_rules import HouseRuleError
from rules.expedition.ruleset import Ruleset
from rules.steps.navigation import Navigation


@form_page
def house_rules(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    """A POST is answered without a redirect, so that a long page keeps its scroll position."""
    campaign = referee_of(request, campaign_id).campaign
    form, saved, before = RulesForm(campaign, request.POST), False, campaign.game
    if request.method == "POST":
        try:
            campaign = form.save()
            form, saved = RulesForm(campaign, QueryDict()), True
        except HouseRuleError as error:
            form.faults = error.faults
    context = {
        "campaign": campaign,
        "ruleset": campaign.ruleset_file.name,
        "choices": form.choices(),
        "sections": form.sections(),
        "faults": form.named_faults(),
        "reminders": list(_reminders(before, campaign)) if saved else [],
        "saved": saved,
    }
    return render(request, "play/house_rules/house_rules.html", context, status=400 if form.faults else 200)


def _reminders(before: Ruleset, campaign: Campaign) -> Iterator[str]:
    """What a change of rules leaves for the referee to do at the table."""
    needs_water = campaign.game.counts_water and not before.counts_water
    stays_lost = before.one(Navigation) and not campaign.game.one(Navigation)
    for party in map(load_party, campaign.parties.active().expeditions() if needs_water or stays_lost else ()):
        if needs_water and not party.stores.containers:
            yield f"{party.name} has no water, and nothing to carry it in. Give it some at the table."
        if stays_lost and party.lost:
            yield f"{party.name} is secretly lost. Place it at the table, and it has its bearings again."


@form_page
def house_rules_file(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    campaign = referee_of(request, campaign_id).campaign
    if request.method != "POST":
        name = f"{slugify(campaign.name) or 'campaign'}-house-rules.toml"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(write_rules(campaign), "application/toml; charset=utf-8", headers=headers)
    try:
        read = _import(request, campaign)
    except (BadFile, HouseRuleError) as error:
        messages.error(request, f"Nothing was imported. {str(error)[:1000]}")
    else:
        messages.success(request, " ".join([_replaced(read), *read.warnings]))
    return redirect("house-rules", campaign_id)


def _import(request: HttpRequest, campaign: Campaign) -> RulesFile:
    if not (file := request.FILES.get("file")):
        raise BadFile("Choose a TOML file.")
    return import_rules(campaign, file)[1]


def _replaced(read: RulesFile) -> str:
    if read.calendar is None:
        return "The file's house rules have replaced the campaign's. It has no calendar, so yours stays."
    if read.rules is None:
        return "The file's calendar has replaced the campaign's. It has no house rules, so yours stay."
    return "The file's house rules and calendar have replaced the campaign's."
