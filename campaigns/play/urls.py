from django.urls import path

from campaigns.access.urls import CAMPAIGN
from campaigns.play.api import asks, calendar, forecasts, handouts, orders, parties
from campaigns.play.api.expeditions import Characters, Towns
from campaigns.play.api.house_rules import CampaignHouseRules, HouseRulesFile
from campaigns.play.api.key_uses import UsedHexes
from campaigns.play.api.rulesets import CampaignRuleset, RulesetFile, RulesetPreviews
from campaigns.play.api.tables import OneTable, Tables
from campaigns.play.presenters.expeditions import LISTS
from campaigns.play.views import calendar as calendar_pages
from campaigns.play.views import expeditions, house_rules, rulesets, screens, tables

PARTY = CAMPAIGN + "parties/<uuid:party_id>/"
ORDER = PARTY + "orders/<uuid:order_id>/"
EXPEDITIONS = CAMPAIGN + "expeditions/"
# A table is named for its region, and a region's name can hold a slash.
TABLE = CAMPAIGN + "tables/<slug:kind>/<path:table_name>/"

urlpatterns = [
    path(CAMPAIGN, screens.campaign, name="campaign"),
    path(PARTY + "table/", screens.table, name="table"),
    path(PARTY + "table/<slug:name>/", screens.panel, {"at_table": True}, name="table-panel"),
    path(PARTY + "map/", screens.players_screen, {"name": "players-map"}, name="players-map"),
    path(PARTY + "television/", screens.players_screen, {"name": "television"}, name="television"),
    path(PARTY + "manifest/", screens.manifest, name="manifest"),
    path(PARTY + "map/<slug:name>/", screens.panel, {"at_table": False}, name="players-panel"),
    path(EXPEDITIONS, expeditions.expeditions, name="expeditions"),
    *(
        path(f"{EXPEDITIONS}<uuid:map_id>/{name}/", expeditions.listing, {"listed": name}, name=f"expeditions-{name}")
        for name in LISTS
    ),
    path(CAMPAIGN + "tables/", tables.tables, name="tables"),
    path(CAMPAIGN + "tables/<slug:kind>/", tables.new_table, name="new-table"),
    path(CAMPAIGN + "table-readings/<slug:kind>/", tables.reading, name="table-reading"),
    path(TABLE, tables.edit_table, name="edit-table"),
    path(CAMPAIGN + "house-rules/", house_rules.house_rules, name="house-rules"),
    path(CAMPAIGN + "house-rules/file/", house_rules.house_rules_file, name="house-rules-file"),
    path(CAMPAIGN + "ruleset/", rulesets.ruleset, name="ruleset"),
    path(CAMPAIGN + "ruleset/trial/", rulesets.trial, name="ruleset-trial"),
    path(CAMPAIGN + "ruleset/file/", rulesets.download, name="ruleset-file"),
    path(CAMPAIGN + "calendar/", calendar_pages.calendar, name="calendar"),
    path(CAMPAIGN + "reminders/new/", calendar_pages.reminder, name="new-reminder"),
    path(CAMPAIGN + "reminders/<uuid:reminder_id>/", calendar_pages.reminder, name="reminder"),
    path(CAMPAIGN + "wanderers/new/", calendar_pages.wanderer, name="new-wanderer"),
    path(CAMPAIGN + "wanderers/route/", calendar_pages.route, name="wanderer-route"),
    path(CAMPAIGN + "wanderers/<uuid:wanderer_id>/", calendar_pages.wanderer, name="wanderer"),
]

api_urlpatterns = [
    path(PARTY, parties.OneParty.as_view(), name="api-party"),
    path(PARTY + "chart/", parties.PartyChart.as_view(), name="api-chart"),
    path(PARTY + "chart/overview/", parties.PartyChartOverview.as_view(), name="api-chart-overview"),
    path(PARTY + "log/", parties.PartyLog.as_view(), name="api-log"),
    path(PARTY + "held-lines/", parties.HeldLines.as_view(), name="api-held-lines"),
    path(PARTY + "market/", parties.PartyMarket.as_view(), name="api-market"),
    path(PARTY + "bills/", orders.Bills.as_view(), name="api-bills"),
    path(PARTY + "feed/", parties.PartyFeed.as_view(), name="api-party-feed"),
    path(PARTY + "route/", parties.PartyRoute.as_view(), name="api-route"),
    path(PARTY + "skirmish/reach/", parties.CreaturesReach.as_view(), name="api-reach"),
    path(PARTY + "proposals/", orders.Proposals.as_view(), name="api-proposals"),
    path(PARTY + "orders/", orders.Orders.as_view(), name="api-orders"),
    path(ORDER, orders.OneOrder.as_view(), name="api-order"),
    path(ORDER + "approve/", orders.Approve.as_view(), name="api-approve"),
    path(ORDER + "decline/", orders.Decline.as_view(), name="api-decline"),
    path(ORDER + "roll/", asks.RollTheRest.as_view(), name="api-roll"),
    path(ORDER + "cancel/", asks.Cancel.as_view(), name="api-cancel"),
    path(PARTY + "asks/", asks.Asks.as_view(), name="api-asks"),
    path(PARTY + "asks/<uuid:ask_id>/", asks.OneAsk.as_view(), name="api-ask"),
    path(PARTY + "forecasts/", forecasts.Forecasts.as_view(), name="api-forecasts"),
    path(PARTY + "forecasts/<uuid:forecast_id>/", forecasts.OneForecast.as_view(), name="api-forecast"),
    path(PARTY + "handouts/", handouts.SeenHandouts.as_view(), name="api-seen-handouts"),
    path(CAMPAIGN + "handouts/", handouts.Handouts.as_view(), name="api-handouts"),
    path(CAMPAIGN + "handouts/<uuid:handout_id>/", handouts.OneHandout.as_view(), name="api-handout"),
    path(CAMPAIGN + "handouts/<uuid:handout_id>/file/", handouts.HandoutFile.as_view(), name="api-handout-file"),
    path(CAMPAIGN + "maps/<uuid:map_id>/used-hexes/", UsedHexes.as_view(), name="api-used-hexes"),
    path(CAMPAIGN + "characters/", Characters.as_view(), name="api-characters"),
    path(CAMPAIGN + "towns/", Towns.as_view(), name="api-towns"),
    path(CAMPAIGN + "tables/", Tables.as_view(), name="api-tables"),
    path(TABLE, OneTable.as_view(), name="api-table"),
    path(CAMPAIGN + "house-rules/", CampaignHouseRules.as_view(), name="api-house-rules"),
    path(CAMPAIGN + "house-rules/file/", HouseRulesFile.as_view(), name="api-house-rules-file"),
    path(CAMPAIGN + "ruleset/", CampaignRuleset.as_view(), name="api-ruleset"),
    path(CAMPAIGN + "ruleset/previews/", RulesetPreviews.as_view(), name="api-ruleset-previews"),
    path(CAMPAIGN + "ruleset/file/", RulesetFile.as_view(), name="api-ruleset-file"),
    path(CAMPAIGN + "calendar/", calendar.CampaignCalendar.as_view(), name="api-calendar"),
    path(CAMPAIGN + "reminders/", calendar.Reminders.as_view(), name="api-reminders"),
    path(CAMPAIGN + "reminders/<uuid:reminder_id>/", calendar.OneReminder.as_view(), name="api-reminder"),
    path(CAMPAIGN + "wanderers/", calendar.Wanderers.as_view(), name="api-wanderers"),
    path(CAMPAIGN + "wanderers/<uuid:wanderer_id>/", calendar.OneWanderer.as_view(), name="api-wanderer"),
]
