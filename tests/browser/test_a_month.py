"""A month of a West Marches game, as docs/west-marches.md tells a referee to run it."""

from playwright.sync_api import expect

from tests.browser.marches import Party, Phone, quiet_dice
from tests.browser.screens import fill_in, follow, press, ready, send
from tests.fixtures.browsers import LAPTOP, PHONE

HOME, TOWER, STONES, INN = "1510", "1911", "1613", "1209"
SECRETS = {
    "tower": "Pennygate",
    "idol": "Jade idol",
    "death": r'Brannoc is dead|"status": ?"dead"|>dead<',
    "newcomer": "Corvin",
    "stones": "Humming Stones",
    "inn": "Halfway Goose",
    "rescue": "finds Ysolde|found Ysolde",
}
OWLS_NEWS = {"tower", "idol", "death", "newcomer"}
RUMOUR = "The toll is paid in teeth."


class Month:
    def __init__(self, site, api, referee, open_page):
        self.site, self.api, self.first, self.second = site, api, referee, open_page(**LAPTOP)
        self.open_page, self.parties = open_page, {}

    def party(self, name):
        if name not in self.parties:
            self.parties[name] = Party(self.api, name)
        return self.parties[name]

    def set_out(self, referee, name, day, *members):
        referee.goto(self.site + "expeditions/")
        send(fill_in(referee, "Form an expedition", Name=name, Day=day, tick=members))
        expect(referee.locator(".banner", has_text=name)).to_contain_text(f"{name} · {day} Mudmonth")
        self.party(name).provision()
        follow(referee.get_by_role("link", name=f"Open {name}\u2019s table"))
        ready(referee)

    def sit(self, referee, name):
        referee.goto(f"{self.site}parties/{self.party(name).id}/table/")
        return ready(referee)

    def heard(self, **expected):
        """Of all that each phone has ever been sent: no more than this, and no less."""
        for phone in (self.red, self.green, self.blue):
            phone.pry(self.parties.values())
            assert phone.has_heard(SECRETS) == expected[phone.name.lower()], phone.name

    def prepare(self):
        first, second = self.first, self.second
        first.goto(self.site + "calendar/")
        first.get_by_label("Months").fill("Mudmonth | 35\nHaymonth | 35")
        press(first, "Save")
        expect(first.get_by_role("heading", name="A year of 70 days")).to_be_visible()

        first.goto(self.site + "people/")
        press(first, "Invite a co-referee")
        second.goto(first.locator(".to-copy").first.inner_text())
        for name, value in {"name": "Second referee", "username": self.api.base_url.path.split("/")[4]}.items():
            second.locator(f"[name={name}]").fill(value)
        for field in second.locator("[type=password]").all():
            field.fill("a lantern in the fen")
        press(second, "Join")
        ready(second)

        first.goto(self.site + "expeditions/")
        first.get_by_label("Name").fill("Harrow")
        press(first, "Found the town")
        follow(first.get_by_role("link", name="Open the town\u2019s table"))
        self.party("The Lantern Company").order("disband")
        self.town = self.party("Harrow")
        press(ready(first), "Invite")
        link = first.locator(".join-link").first.get_attribute("href")
        press(first, "Close")
        self.red, self.green, self.blue = (
            Phone(self.open_page(**PHONE | {"device_scale_factor": 1}), name, link) for name in ("Red", "Green", "Blue")
        )
        for phone, character in ((self.red, "Brannoc"), (self.green, "Wick")):
            phone.is_with("Harrow")
            press(phone.page, character)
            expect(phone.page.locator("#welcome")).to_contain_text(f"You play {character}")
        self.blue.is_with("Harrow")
        send(fill_in(first, "Add characters", choose={"Player 1": "Blue"}, Name_1="Odile"))
        expect(self.blue.open("Home", "day")).to_contain_text("You play Odile")

        first.locator(".where").click()
        press(first, "Plant a rumour")
        first.get_by_label("Words").fill(RUMOUR)
        first.get_by_label("False").check()
        press(first, "Save")
        expect(first.locator("dialog.writing")).to_have_count(0)
        expect(self.blue.open("Rumours", "rumours")).to_contain_text(RUMOUR)

    def the_owls_come_to_grief(self):
        table, owls = self.first, self.party("The Owls")
        press(table, "More")
        with quiet_dice(table):
            send(fill_in(table, "Travel to a hex…", To_hex="1711"))
        expect(table.locator(".where")).to_have_text("1711")
        owls.travel(TOWER)
        expect(table.locator(".where")).to_have_text(TOWER)
        table.get_by_role("tab", name="Party").click()
        send(fill_in(table, "Add treasure", What_it_is="Jade idol", Weight=9, Value="400 gp"))
        expect(table.locator("#treasure")).to_contain_text("Jade idol")
        send(fill_in(table, "Fate of Brannoc: 14/14"), "Dead")
        expect(table.locator(".members")).to_contain_text("dead")
        send(fill_in(table, "Add members", choose={"Player 1": "Red"}, Name_1="Corvin"))
        expect(self.red.open("Today", "day").get_by_role("group", name="Corvin\u2019s job")).to_be_visible()
        send(fill_in(table, "Fate of Ysolde: 9/9"), "Left behind")
        expect(table.locator(".members")).to_contain_text(f"left in {TOWER}")
        send(fill_in(table, "Drop", tick=["Jade idol"]))
        expect(self.red.open("Party", "party")).to_contain_text(f"Left in {TOWER}")

    def the_foxes_part_and_meet(self):
        table, foxes = self.second, self.party("The Foxes")
        foxes.travel("1513")
        expect(table.locator(".where")).to_have_text("1513")
        press(table, "More")
        send(fill_in(table, "Split the party…", Name="The Cubs", tick=["Wick"]))
        self.green.is_with("The Cubs")
        cubs = self.party("The Cubs")
        cubs.travel(STONES)
        cubs.travel("1513")
        foxes.provision()
        assert foxes.view()["date_number"] < cubs.view()["date_number"]
        with quiet_dice(self.sit(table, "The Cubs")):
            send(fill_in(table, "Join…"))
        self.green.is_with("The Foxes")
        assert foxes.view()["date_number"] == cubs.view()["date_number"]

    def both_referees_press_undo(self):
        foxes, tables = self.party("The Foxes"), [self.sit(page, "The Foxes") for page in (self.first, self.second)]
        foxes.order("add_cargo", name="Flint")
        foxes.order("add_cargo", name="Amber")
        held = []
        for table in tables:
            expect(table.locator("#panel-log")).to_contain_text("Amber")
            # Neither request leaves until both have been made.
            table.route("**/orders/?*", lambda route: held.append(route), times=1)
            with table.expect_request("**/orders/?*"):
                press(table, "Undo")
        while len(held) < 2:
            self.first.wait_for_timeout(10)
        with self.first.expect_response("**/orders/?*") as one, self.second.expect_response("**/orders/?*") as other:
            for route in held:
                route.continue_()
        receipts = [f"{foxes.url}orders/{answer.value.json()['id']}/?wait=20" for answer in (one, other)]
        statuses = [foxes.api.get(receipt).json()["status"] for receipt in receipts]
        assert sorted(statuses) == ["done", "refused"]
        assert [item["name"] for item in foxes.view()["cargo"]] == ["Flint"]
        winner = ("Demo referee", "Second referee")[statuses.index("done")]
        loser = tables[statuses.index("refused")]
        expect(loser.locator("#notices")).to_contain_text(f"{winner} pressed Undo just before you")
        for table in tables:
            expect(table.locator("#panel-log")).not_to_contain_text("Amber")

    def the_bearers_go_back(self):
        table = self.first
        self.party("The Bearers").travel(TOWER)
        expect(table.get_by_role("button", name="Fetch Ysolde")).to_be_visible()
        press(table, "Pick up the cache")
        expect(self.red.open("Party", "party").locator("#treasure")).to_contain_text("Jade idol")
        press(table, "Fetch Ysolde")
        expect(self.red.open("Journal", "log")).to_contain_text("finds Ysolde")

    def come_home(self, name, phone):
        self.party(name).travel(HOME)
        self.party(name).order("disband")
        phone.is_with("Harrow")


def test_two_referees_run_a_month_of_overlapping_expeditions_and_nobody_learns_anything_early(
    server, demo, api, laptop, open_page
):
    laptop.goto(server.url + demo["referee_path"])
    month = Month(f"{server.url}/campaigns/{demo['campaign']}/", api, ready(laptop), open_page)
    month.prepare()
    first, second, red, green, blue = month.first, month.second, month.red, month.green, month.blue

    month.set_out(first, "The Owls", 2, "Brannoc", "Ysolde", "Thistle")
    month.set_out(second, "The Foxes", 3, "Wick", "Tam")
    red.is_with("The Owls")
    green.is_with("The Foxes")
    month.the_owls_come_to_grief()
    month.the_foxes_part_and_meet()
    month.heard(red=OWLS_NEWS, green={"stones"}, blue=set())

    month.town.order("set_out", name="The Hares", members=["Odile"], date=2)
    blue.is_with("The Hares")
    month.party("The Hares").travel(INN)
    month.both_referees_press_undo()
    first.goto(month.site + "expeditions/")
    for name in ("The Owls", "The Foxes", "The Hares"):
        listed = first.locator("#panel-parties li", has_text=name)
        expect(listed).to_contain_text(month.party(name).view()["date"])

    month.party("The Owls").travel(HOME)
    press(month.sit(first, "The Owls"), "Disband")
    red.is_with("Harrow")
    month.heard(red=OWLS_NEWS, green={"stones"}, blue={"inn"})

    month.come_home("The Foxes", green)
    expect(green.open("News", "log")).to_contain_text("Brannoc is dead")
    month.heard(red=OWLS_NEWS | {"stones"}, green=OWLS_NEWS | {"stones"}, blue={"inn"})

    month.set_out(first, "The Bearers", 27, "Corvin", "Thistle")
    red.is_with("The Bearers")
    month.the_bearers_go_back()
    month.party("The Hares").order("adjust_supply", kind="iron_rations", count=40)
    with quiet_dice(month.sit(second, "The Hares")):
        send(fill_in(second, "Stay", Days=24))
    expect(blue.page.locator("#status-day")).to_have_text("Day 25")
    expect(green.open("Roster", "party")).to_contain_text(f"left in {TOWER}")
    month.heard(red=SECRETS.keys() - {"inn"}, green=OWLS_NEWS | {"stones"}, blue={"inn"})

    month.come_home("The Hares", blue)
    month.heard(red=SECRETS.keys() - {"inn"}, green=SECRETS.keys() - {"rescue"}, blue=SECRETS.keys() - {"rescue"})
    month.party("The Bearers").order("stay", days=3)
    month.come_home("The Bearers", red)
    month.heard(red=SECRETS.keys(), green=SECRETS.keys(), blue=SECRETS.keys())

    town = month.town.view()
    assert town["date_number"] >= 29
    assert {item["name"] for item in town["cargo"]} == {"Flint", "Jade idol"}
    assert {each["name"] for each in town["members"] if each["status"] != "active"} == {"Brannoc"}
    expect(red.open("Rumours", "rumours").get_by_text(RUMOUR)).to_have_count(1)
    for phone in (red, green, blue):
        assert phone.frames
        assert not phone.has_heard({"truth": r'"truth": ?"false"'})
