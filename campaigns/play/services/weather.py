"""Parties on one map and date have one weather: the latest roll for it that has not been undone.

A roll that the curtain holds reaches parties with no curtain once it is released. Any other party takes it at once, and
its own curtain holds the news.
"""

from collections import defaultdict

from campaigns.access.models import Campaign
from campaigns.parties.models import Party
from campaigns.parties.services import load_party, save_party
from campaigns.play.models import Weather
from campaigns.play.selectors.curtain import weather_known
from campaigns.play.services.curtain import note_the_weather_known
from campaigns.play.world import calendar_of
from rules.core.outcome import Outcome
from rules.expedition import weather as step
from rules.expedition.ruleset import Ruleset

_AS_KNOWN = ("day", "map", "weather", "weather_at_dawn")


def may_change_weather(outcome: Outcome) -> bool:
    """Whether the order can change the shared weather. An ordinary morning only reuses other parties' roll."""
    supplied = "weather" in outcome.played.order.get("rolls", {})
    return (
        bool(outcome.taken_back)
        or outcome.is_redone
        or any(
            (supplied and leg.weather is not None) or leg.before.party.map != leg.after.party.map
            for leg in outcome.legs
        )
    )


def share_weather(campaign: Campaign, ruleset: Ruleset) -> list[Party]:
    """Give every party its date's weather, and return those for which it changed. Days already played stay."""
    if not (weather := ruleset.one(step.Weather)):
        return []
    rows = [row for row in campaign.parties.active().select_related("map") if row.progress.get("weather")]
    rolls = Weather.objects.filter(map__in={row.map_id for row in rows}, date__in={row.date for row in rows})
    by_day = defaultdict(list)
    columns = rolls.order_by("pk").values_list("map", "date", "entry__party", "total", "entry__held")
    for map_id, date, roller, total, held in columns:
        by_day[map_id, date].append((roller, total, held))
    changed = []
    for row in rows:
        if not (day := by_day[row.map_id, row.date]):
            continue
        _, total, held = day[-1]
        rolled_it = any((roller, theirs) == (row.pk, total) for roller, theirs, _ in day)
        if (held and not row.is_screened) or (rolled_it and not row.progress.get("weather_at_dawn")):
            continue
        old = load_party(row)
        if (new := step.under_weather(weather, old, total, calendar_of(campaign).season(old.date))) != old:
            save_party(row, old, new)
            changed.append(row)
            if row.curtain and not row.released:
                note_the_weather_known(row, {name: getattr(old, name) for name in _AS_KNOWN})
            elif known := weather_known(row):
                note_the_weather_known(row, known)
    return changed
