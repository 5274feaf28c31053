"""The scripts that have rules of their own, run in the browser apart from any screen."""

import json

import pytest

from campaigns.feeds.encoders import CompactEncoder
from rules.core.hexes import Layout, format_label
from tests.campaigns.common.test_patches import pairs
from tests.fixtures.waiting import wait_until

LABELS = [format_label(column, row) for column in (-101, -3, -2, 0, 1, 2, 100) for row in (-2, -1, 0, 7, 120)]


def test_the_map_and_the_rules_agree_on_neighbours_in_every_layout(modules):
    for layout in Layout:
        found = modules.evaluate(
            """async ([layout, labels]) => {
              const {Grid, SIDES, between} = await import("/static/maps/atlas/grid.js");
              const grid = new Grid(layout);
              return labels.map((label) => {
                const [centre, corners] = [grid.centre(grid.parse(label)), grid.corners(grid.parse(label))];
                const under = (point, share) => grid.label(grid.under(between(centre, point, share)));
                return {
                  inside: [...new Set(corners.map((corner) => under(corner, 0.98)))],
                  across: SIDES.map((side) => [
                    grid.directions[side], under(between(corners[side], corners[(side + 1) % 6]), 1.02),
                  ]),
                };
              });
            }""",
            [layout.value, LABELS],
        )
        assert found == [
            {
                "inside": [label],
                "across": [[layout.direction(side), layout.label(layout.parse(label).step(side))] for side in range(6)],
            }
            for label in LABELS
        ]


def test_a_block_that_was_on_its_way_does_not_overwrite_newer_news(modules):
    found = modules.evaluate(
        """async () => {
          const {Grid} = await import("/static/maps/atlas/grid.js");
          const {Cells} = await import("/static/maps/atlas/cells.js");
          const [grid, asked] = [new Grid("even-q"), []];
          const old = {"0101": "old", "0102": "old", "0103": "old"};
          const cells = new Cells(grid, {block: async (block) => (asked.push(block), old)});
          const box = {left: -100, top: 100, right: 100, bottom: 200};
          cells.load(box);
          cells.update({"0101": "new", "0102": null});
          await new Promise((resolve) => setTimeout(resolve));
          cells.load(box);
          return [asked, ["0101", "0102", "0103"].map((label) => cells.get(grid.parse(label)) ?? null)];
        }"""
    )
    assert found == [["-1,0", "0,0"], ["new", None, "old"]]


def test_an_overview_stands_in_for_blocks_but_never_for_anything_newer(modules):
    found = modules.evaluate(
        """async () => {
          const {Grid} = await import("/static/maps/atlas/grid.js");
          const {Cells} = await import("/static/maps/atlas/cells.js");
          const [grid, asked, seen] = [new Grid("even-q"), [], []];
          let edition = 1;
          const cells = new Cells(grid, {
            block: async (block) => (asked.push(block), {"0101": `whole ${edition}`}),
            overview: async () => (asked.push("overview"), ((rough) => () => rough)(`rough ${edition}`)),
          });
          const near = {left: 100, top: 100, right: 200, bottom: 200};
          const far = {...near, right: 9e3, bottom: 9e3, far: true};
          const look = async () => {
            await new Promise((resolve) => setTimeout(resolve));
            seen.push(["0101", "0102", "0103", "9090"].map((label) => cells.get(grid.parse(label)) ?? null));
          };
          cells.load(near);
          cells.load(far);
          cells.update({"0102": "fed", "0103": null});
          await look();
          cells.load(far);
          edition++;
          cells.reload(far);
          await look();
          await cells.detail(grid.parse("0101"));
          await look();
          return [asked, seen];
        }"""
    )
    assert found[0] == ["0,0", "overview", "overview", "0,0"]
    assert found[1] == [["whole 1", "fed", None, "rough 1"], ["rough 2"] * 4, ["whole 2", None, None, "rough 2"]]


def test_a_forms_fields_become_an_order(modules):
    order = modules.evaluate(
        """async (html) => {
          document.body.innerHTML = html;
          const {orderIn, valuesIn} = await import("/static/play/fields.js");
          const [form] = document.forms;
          const opened = valuesIn(form);
          form.elements["members.1.name"].value = "Di";
          return orderIn(form, opened);
        }""",
        """<form data-order="buy">
        <input name="to" value="0402"><input name="count" type="number" value="3"><input name="blank">
        <input name="dungeon" type="checkbox"><input name="guide" data-empty="null">
        <input name="hunt[]" type="checkbox" value="Ada" checked><input name="hunt[]" type="checkbox" value="Bo">
        <input name="rolls.weather[]" type="number" value="9"><input name="days" type="hidden" value="2" data-json>
        <p data-row><input name="members.0.name"><input name="members.0.hp" type="number" value="4"></p>
        <p data-row><input name="members.1.name"><input name="members.1.hp" type="number" value="4"></p></form>""",
    )
    assert order == {
        "type": "buy",
        "to": "0402",
        "count": 3,
        "dungeon": False,
        "hunt": ["Ada"],
        "rolls": {"weather": [9]},
        "days": 2,
        "guide": None,
        "members": [{"name": "Di", "hp": 4}],
    }


@pytest.mark.parametrize("sign_of_a_gap", [{"seq": 3}, {"type": "heartbeat", "latest": 3}])
def test_the_feed_drops_duplicates_and_replays_what_it_missed(open_page, server, sign_of_a_gap):
    scripts = {"0": [{"seq": 1}, {"seq": 1}, sign_of_a_gap], "1": [{"seq": 2}, {"seq": 3}]}

    def answer(socket):
        for message in scripts.pop(socket.url.rpartition("after=")[2]):
            socket.send(json.dumps(message))

    page = open_page()
    page.route_web_socket("**/scripted/*", answer)
    page.goto(server.url)
    page.evaluate(
        """async () => {
          const {Feed} = await import("/static/play/feed.js");
          window.seen = [];
          new Feed("/scripted/", 0, (message) => seen.push(message.seq), () => {});
        }"""
    )

    wait_until(lambda: page.evaluate("seen.length") >= 3, "the replay")
    assert page.evaluate("seen") == [1, 2, 3]


def test_the_feed_rebuilds_each_party_from_its_patches(open_page, server):
    encoder, parties = CompactEncoder(), [party for pair in pairs(300) for party in pair]
    messages = [{"seq": n + 1, "party_id": f"p{n // 2 % 3}", "party": party} for n, party in enumerate(parties)]
    page = open_page()
    page.route_web_socket("**/scripted/*", lambda socket: [socket.send(encoder.encode(each)) for each in messages])
    page.goto(server.url)
    page.evaluate(
        """async () => {
          const {Feed} = await import("/static/play/feed.js");
          window.seen = [];
          const spoil = (message) => seen.push(structuredClone(message)) && delete message.party.a;
          new Feed("/scripted/", 0, spoil, () => {});
        }"""
    )

    wait_until(lambda: page.evaluate("seen.length") == len(messages), "the messages")
    assert page.evaluate("seen") == messages
