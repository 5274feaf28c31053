import pytest

from campaigns.common.templatetags.scripts import module
from hexcrawl_site import bundle


def test_a_phone_asks_for_the_bundle_in_place_of_its_modules():
    assert module("play/players.js") == (
        '<link rel="modulepreload" href="/static/bundle.js">'
        '<script type="module" src="/static/play/players.js"></script>'
    )


def test_modules_are_served_singly_for_debugging(settings):
    settings.DEBUG = True
    assert "/static/play/page.js" in module("play/players.js")
    assert "bundle" not in module("play/players.js")


def test_a_module_that_can_wait_takes_the_bundles_copy_of_what_it_shares():
    served = bundle.served("play/route.js")
    assert served.startswith('import { $load } from "../bundle.js";')
    assert '$load("play/page.js")' in served
    assert '"./page.js"' not in served


@pytest.mark.parametrize("line", ["export let day = 1;", "export default 1;", 'import * as all from "./page.js";'])
def test_a_line_that_would_not_work_in_the_bundle_is_named(monkeypatch, line):
    monkeypatch.setattr(bundle, "source_of", lambda name: line)
    with pytest.raises(ValueError, match="is bundled") as refusal:
        bundle.bundle()
    assert line in str(refusal.value)


def test_a_style_sheet_takes_in_those_that_it_imports_in_their_order():
    served = bundle.style_sheet("play/screen.css")
    assert "@import" not in served
    assert served.index(".leaflet-pane") < served.index(".atlas") < served.index(".screen {")
