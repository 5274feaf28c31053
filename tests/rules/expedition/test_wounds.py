from tests.rules.kit import set_out, walker


def test_harm_fells_a_member_and_healing_raises_them_no_higher_than_their_most():
    trek = set_out(members=[walker(hp=5)])
    assert trek.do("harm_member", member="Wren", hp="1d6", rolls={"harm": 6}).member().status == "down"
    wren = trek.do("heal_member", member="Wren", hp=9).member()
    assert (wren.hp, wren.status) == (5, "active")
    assert trek.refuses("heal_member", member="Wren", hp=1).startswith("no_change")
