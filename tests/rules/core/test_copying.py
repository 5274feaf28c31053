import dataclasses

import pytest

from rules.core.chart import Charted
from rules.core.copying import replace


def test_a_copy_has_its_changes_and_its_inherited_fields_and_leaves_the_original_alone():
    seen = Charted(known="seen", date=1, terrain="hills")
    later = replace(seen, date=2)
    assert later == dataclasses.replace(seen, date=2)
    assert seen.date == 1


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError, match="day"):
        replace(Charted(known="seen", date=1), day=2)
