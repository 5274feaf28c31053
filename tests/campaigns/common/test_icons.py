from xml.etree import ElementTree

from lucide.templatetags.lucide import lucide as original

from campaigns.common.templatetags.icons import lucide


def test_an_icon_is_the_one_that_lucide_would_draw():
    def parts(svg):
        return [(part.tag, part.attrib) for part in ElementTree.fromstring(svg).iter()]

    assert parts(lucide("map", aria_hidden="true")) == parts(original("map", aria_hidden="true"))
