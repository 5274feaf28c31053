from campaigns.common.scripts import imported_by


def test_a_page_names_each_script_that_it_needs_once_and_none_that_can_wait():
    needed = imported_by("play/players.js")

    assert {"play/page.js", "common/failures.js", "maps/atlas/ink/motifs.js"} <= set(needed)
    assert not {"play/route.js", "play/forms.js", "play/skirmish/screen.js", "maps/pictures/layer.js"} & set(needed)
    assert len(needed) == len(set(needed))
