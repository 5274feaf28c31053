"""Changing a campaign's ruleset, to a built-in one or to a file of its own."""

from django.db import transaction

from campaigns.access.locks import lock_campaign
from campaigns.access.models import Seat
from campaigns.common.exceptions import Conflict
from campaigns.feeds.services import publish
from campaigns.maps.announcements import announce_terrains, terrain_looks
from campaigns.parties.models import Party
from campaigns.parties.services import load_party
from campaigns.play.history import VERSION, write_entries
from campaigns.play.models import Forecast, Order, Status, Weather
from campaigns.play.presenters.rulesets import describe_change
from campaigns.play.schemas.rulesets import RulesetChange, RulesetMessage
from campaigns.play.selectors.rulesets import Plan, plan_change
from campaigns.play.services.outcomes import announce_parties, record_outcome
from campaigns.play.services.proposals import announce_proposals
from campaigns.play.world import StoredWorld
from rules.expedition.scene import Scene
from rules.rulesets.conversion import convert, shares_weather
from rules.rulesets.files import CUSTOM, RulesetFile

_OVERTAKEN = {"code": "stale", "detail": "The campaign has changed its ruleset since. Propose it again."}


@transaction.atomic
def change_ruleset(referee: Seat, file: RulesetFile) -> RulesetChange:
    campaign = lock_campaign(referee.campaign_id)
    plan = plan_change(campaign, file)
    if plan.obstacles:
        raise Conflict("not_between_days", " ".join(plan.obstacles))
    change = describe_change(plan)
    if (file.id, file.text) == (campaign.ruleset, campaign.ruleset_file.text):
        return change
    terrains = terrain_looks(campaign)
    campaign.ruleset, campaign.house_rules = file.id, plan.carried.house_rules
    campaign.rules_set_aside = [rule.model_dump(mode="json") for rule in plan.carried.set_aside]
    if file.id == CUSTOM:
        campaign.ruleset_text = file.text
    campaign.save(update_fields=["ruleset", "ruleset_text", "house_rules", "rules_set_aside"])
    audiences = list(campaign.parties.in_play().values_list("audience_id", flat=True))
    if terrain_looks(campaign) != terrains:
        announce_terrains(campaign, audiences)
    if plan.only_numbers:
        announce_parties(campaign)
    else:
        _clear_the_table(plan)
        for party in campaign.parties.listed().select_related("map"):
            _convert(party, plan, referee)
    for audience in (campaign.referees.pk, *audiences):
        publish(audience, RulesetMessage(ruleset=file.id, name=file.name))
    return change


def _clear_the_table(plan: Plan) -> None:
    """Drops what was asked or rolled under the old rules, and would be misread under the new."""
    campaign = plan.campaign
    Forecast.objects.filter(party__campaign=campaign).delete()
    if not shares_weather(plan.old, plan.new):
        Weather.objects.filter(map__campaign=campaign).delete()
    proposals = campaign.orders.filter(status=Status.PROPOSED)
    asking = list(campaign.parties.filter(pk__in=proposals.values("party")))
    proposals.update(status=Status.REFUSED, **_OVERTAKEN)
    for party in asking:
        announce_proposals(party)


def _convert(party: Party, plan: Plan, referee: Seat) -> None:
    world = StoredWorld(party)
    stored = load_party(party)
    outcome = convert(Scene(plan.old, world, stored), plan.new)
    body = dict(outcome.played.order)
    order = Order.objects.create(
        campaign=plan.campaign,
        party=party,
        given_by=referee,
        by_referee=True,
        version=VERSION,
        body=body,
        status=Status.DONE,
    )
    if party.is_active:
        record_outcome(order, world, Scene(plan.new, world, stored), outcome, any_proposals=False)
    else:
        write_entries(order, outcome, party.map)
        party.save(update_fields=["last_entry"])
