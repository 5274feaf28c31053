import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.play.calendar_text import CalendarError, read_calendar, read_months, write_calendar, write_months
from rules.core.calendar import NamedFeast, NamedMonth, NamedMoon, default_calendar
from tests.campaigns.play.clients import PartyClient


@pytest.mark.parametrize(
    "line", ["Moon 2 40", "Moon 2, 40", "Moon 2: 40 days", "Moon 2\t40", "| Moon 2 | 40 |", "- Moon 2 (40 days)"]
)
def test_a_month_is_read_however_it_is_written(line):
    assert read_months(line) == [NamedMonth(name="Moon 2", days=40)]


@pytest.mark.parametrize(
    "text",
    [
        "Month,Days\nThaw,30\nFrost,28\nTotal,58",
        "sep=;\nName;Length\nThaw;30\nFrost;28",
        "| # | Month | Days |\n|---|---|---|\n| 1 | Thaw | 30 |\n| 2 | Frost | 28 |",
        "1. Thaw (30 days)\n2. Frost (28 days)",
        "```text\r\nThaw 30\r\nFrost 28\r\n```",
    ],
)
def test_months_are_read_from_a_table_or_a_numbered_list(text):
    assert read_months(text) == [NamedMonth(name="Thaw", days=30), NamedMonth(name="Frost", days=28)]


def test_the_other_parts_are_read_from_tables_and_lists_too():
    typed = {"weekdays": "- Ash\n2. Elm", "moons": "Moon\tDays\nLuna\t28", "feasts": "Day,Month,Feast\n1,Thaw,Fair"}
    read = read_calendar(typed, default_calendar())
    assert (read.weekdays, read.moons) == (["Ash", "Elm"], [NamedMoon(name="Luna", days=28)])
    assert read.feasts == [NamedFeast(name="Fair", month=1, day=1)]


def test_months_are_read_back_as_they_are_written():
    months = [NamedMonth(name=name, days=5) for name in ("Sun | Moon", "Frost, late", "7")]
    assert read_months(write_months(months)) == months


@pytest.mark.parametrize("line", ["Frost", "Frost 0", "Frost -3", "Frost 1.5", "Frost 1001", "Fr\0st 3", "30"])
def test_a_bad_month_is_refused_with_its_line(line):
    with pytest.raises(CalendarError, match="Line 3"):
        read_months(f"Thaw 30\n\n{line}")


def test_new_months_rename_the_partys_date_until_they_are_reset(cast, api, url):
    cast.referee.client.post(url("calendar"), {"text": "Frost 40\r\nFeast 1"})
    assert api("get", "api-calendar").json()["months"] == [{"name": "Frost", "days": 40}, {"name": "Feast", "days": 1}]
    assert "Frost" in api("get", "api-party-feed", cast.party.pk).json()["results"][-1]["party"]["date"]

    usual = api("put", "api-calendar", months=[]).json()
    api("put", "api-calendar", **usual)
    cast.campaign.refresh_from_db()
    assert (len(usual["months"]), cast.campaign.calendar) == (12, [])


def test_a_refused_calendar_keeps_its_text(cast, api, url):
    page = cast.referee.client.post(url("calendar"), {"text": "Frost forty"})
    assert (page.status_code, page.context["text"]) == (400, "Frost forty")
    assert api("put", "api-calendar", months=[{"name": "Frost", "days": 0}]).status_code == 400


HARPTOS = {
    "text": "Hammer | 30\nFeast | 1\nAlturiak | 30\nFeast | 1",
    "weekdays": "One, Two, Three",
    "start": "Two, 29 Hammer, year 1372",
    "moons": "Selûne | 30.4375 | 1 Alturiak",
    "feasts": "Midwinter | 1 Feast\nGreengrass | 1 month 4",
}


def test_a_typed_calendar_names_the_partys_day_and_travels_in_the_rules_file(cast, api, url):
    page = cast.referee.client.post(url("calendar"), HARPTOS, follow=True)
    assert {name: page.context[name] for name in HARPTOS} == HARPTOS
    saved, file = api("get", "api-calendar").json(), api("get", "api-house-rules-file").content
    cast.referee.client.post(url("calendar"), {"reset": ""})
    assert api("get", "api-party", cast.party.pk).json()["date"] == "1 Thaw, year 1"
    cast.referee.client.post(url("house-rules-file"), {"file": SimpleUploadedFile("rules.toml", file)})
    assert api("get", "api-calendar").json() == saved

    PartyClient(cast.referee, cast.party).play("stay", days=3)
    player = PartyClient(cast.player, cast.party)
    view = player.view()
    assert (view["date"], view["weekday"], view["feasts"]) == ("1 Feast, year 1372", "One", ["Midwinter"])
    assert view["moons"] == [{"name": "Selûne", "phase": "waxing gibbous"}]
    for panel in ("day", "log"):
        assert "One · Midwinter" in player.get("players-panel", name=panel).text
    assert "The Crows" not in player.get("players-panel", name="month").text


def test_new_months_alone_keep_the_default_week_and_moon(cast, api, url):
    file = SimpleUploadedFile("rules.toml", b'[calendar]\nmonths = [{ name = "Frost", days = 40 }]')
    cast.referee.client.post(url("house-rules-file"), {"file": file})
    kept = api("get", "api-calendar").json()
    assert [len(kept[part]) for part in ("months", "weekdays", "moons")] == [1, 7, 1]


def test_a_program_that_knows_only_months_loses_no_other_part(cast, api, url):
    cast.referee.client.post(url("calendar"), HARPTOS)
    kept = api("put", "api-calendar", months=[{"name": name, "days": 30} for name in "ABCD"]).json()
    assert (kept["start"]["year"], len(kept["feasts"])) == (1372, 2)
    short = api("put", "api-calendar", months=[{"name": "A", "days": 30}])
    assert "Midwinter is in month 2, and the year has 1" in short.json()["detail"]


def test_a_feast_follows_its_month_when_that_moves_or_is_renamed():
    old = read_calendar({"feasts": "Fair | 3 Seedtime"}, default_calendar())
    for months, month in (("Dark 9\nThaw 9\nSeedtime 9", 3), ("Melt 9\nSowing 9", 2)):
        assert read_calendar(write_calendar(old) | {"text": months}, old).feasts[0].month == month


@pytest.mark.parametrize(
    "line",
    [
        "May Eve 15 Highsun",
        "May Eve, highsun 15th",
        "15th of Highsun: May Eve",
        "- May Eve (15 Highsun)",
        "May Eve \u2013 15\xa0Highsun",
        "May Eve\t15\tHighsun",
    ],
)
def test_a_feast_is_read_however_it_is_written(line):
    assert read_calendar({"feasts": line}, default_calendar()).feasts == [NamedFeast(name="May Eve", month=5, day=15)]


@pytest.mark.parametrize("line", ["Luna 28.5 4 Thaw", "Luna: 28,5 days, full on Thaw 4", "Luna;28.5;Thaw 4"])
def test_a_moon_is_read_however_it_is_written(line):
    assert read_calendar({"moons": line}, default_calendar()).moons == [
        NamedMoon(name="Luna", days=28.5, full={"day": 4})
    ]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"feasts": "Fair | 31 Thaw"}, "Fair is on day 31 of Thaw, which has 30"),
        ({"feasts": "\nFair | 3 Smarch"}, "Feasts, line 2"),
        ({"feasts": "Fair | 3 Thaw | remarks"}, "Feasts, line 1"),
        ({"moons": "Luna | 28 | 4 Smarch"}, "Moons, line 1"),
        ({"moons": "Luna | 1"}, "days: should be 4"),
        ({"start": "Someday, 3 Thaw, year 9"}, "is not a year"),
    ],
)
def test_a_bad_part_of_a_calendar_is_refused_with_its_cause(typed, fault):
    with pytest.raises(CalendarError, match=fault):
        read_calendar(typed, default_calendar())
