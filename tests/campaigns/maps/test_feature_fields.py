"""A feature has a shape for each use. A field that one of them lacked would be lost on the way, without an error."""

from dataclasses import fields

import pytest

from campaigns.lifecycle.archives import records
from campaigns.maps.drafts import DraftFeature
from campaigns.maps.forms import FeatureForm
from campaigns.maps.models import Feature
from campaigns.maps.schemas import KeyedFeature, NewFeature

WHERE_IT_IS = {"id", "key", "position", "map", "column", "row"}
SHAPES = {
    "read from a file": {field.name for field in fields(DraftFeature)},
    "typed in the form": {*FeatureForm.base_fields, "prices"},  # which have a form of their own
    "sent to the API": NewFeature.model_fields.keys(),
    "read from the API": KeyedFeature.model_fields.keys(),
    "exported": records.maps.Feature.model_fields.keys(),
}


@pytest.mark.parametrize("use", SHAPES)
def test_every_shape_of_a_feature_has_every_stored_field(use):
    stored = {field.name for field in Feature._meta.concrete_fields}
    assert stored - WHERE_IT_IS - SHAPES[use] == set()
