import pytest

from rules.core.muster import read_muster
from rules.core.refusal import Refusal
from rules.rulesets import ruleset_for

SHEET = ruleset_for("acks", {}).rules.sheet
KINDS = {"mule": "mule", "light_horse": "light horse"}


def read(text):
    return [sheet.model_dump(exclude_defaults=True) for sheet in read_muster(text, KINDS, SHEET).sheets]


@pytest.mark.parametrize(
    "text",
    [
        "Ada, level 3, 14 hp, chain, 2.5 st\nBess, mule",
        "1. Ada (fighter 3; HP: 14; chain mail; 2,5 stone)\r\n\r\n2. Bess - Mule",
        "Ada, level 3, 14 hp, chain, 2 1/2 st\nBess, mule",
        "Ada, level 3, 14 hp, chain, gear 2½\nBess, mule",
        "Name,Kind,Level,HP,Armour,Gear\nAda,,3,14,chain,2 1/2 st\nBess,mule,,,,",
        "- Ada, 3rd level, hp 14, mail, gear 5/2\n- Bess (mule)",
        "Name\tKind\tLvl\tHP\tArmor\tGear (st)\nAda\t\t3\t14\tChain\t2.5\nBess\tmule",
        "Our company\nKind;Name;Level;HP;Armour;Gear\n;Ada;3;14;chain;2,5\nmule;Bess;;;;",
        "Name,Kind,Level,HP,Armour,Gear\nAda,,3,14,chain,2.5\nBess,mule,,,,",
        "| Name | Kind | Level | HP | Armour | Gear |\n|---|---|\n| Ada | | 3 | 14 | chain | 2.5 |\n| Bess | mule |",
    ],
)
def test_a_list_reads_the_same_however_it_was_written(text):
    ada = {"name": "Ada", "level": 3, "hp": 14, "armour": "chain", "gear": "5/2"}
    assert [sheet | {"gear": sheet.get("gear") or 0} for sheet in read(text)] == [
        ada,
        {"name": "Bess", "kind": "mule", "gear": 0},
    ]


def test_several_of_a_kind_are_numbered():
    sheets = read_muster("Porter x2, hireling\n2 mules", KINDS, SHEET).sheets
    assert [(each.name, each.kind, each.hireling) for each in sheets] == [
        ("Porter 1", "person", True),
        ("Porter 2", "person", True),
        ("Mule 1", "mule", False),
        ("Mule 2", "mule", False),
    ]


def test_what_a_sheet_has_no_place_for_is_named():
    assert read_muster("Name\tClass\nAda\tBard", KINDS, SHEET).unread == ["Class"]
    assert read_muster("Name\tHP\nAda\t3\nTotal\t3", KINDS, SHEET).unread == ["Total"]
    assert read_muster("Ada, bard", KINDS, SHEET).unread == ["bard"]


@pytest.mark.parametrize("text", ["Bo\nAda, 3, 14", "Bo\nAda, str 30", "Name\tHP\nAda\tmany", "Name\tHP\n\t4"])
def test_a_line_that_is_unclear_is_refused_by_its_number(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.detail.startswith("Line 2:")


@pytest.mark.parametrize("xp", ["250,000", "250.000", "250 000", "250\u202f000", "250'000", "\uff12\uff15\uff10000"])
def test_xp_is_read_however_its_thousands_are_marked(xp):
    texts = [f"Ada, level 3, {xp} xp", f"Ada, XP: {xp}, 4 hp", f"Name\tXP\nAda\t{xp}", "Name,XP\nAda,250000.0"]
    assert [read_muster(text, {}, {}).sheets[0].xp for text in texts] == [250_000] * 4
