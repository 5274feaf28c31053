"""How drf-spectacular describes a pydantic model and a token. Each extension registers itself."""

from typing import Any

from drf_spectacular.contrib.pydantic import PydanticExtension
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import ResolvedComponent
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from campaigns.access.authentication import BearerAuthentication

SHAPES = "#/components/schemas/"


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # a title repeats its field's name, and generators would name a class after it


def shapes_in(model: type[BaseModel], mode: JsonSchemaMode = "serialization") -> dict[str, Any]:
    """The model's shape and all that it refers to, by name."""
    shape = model.model_json_schema(ref_template=SHAPES + "{model}", schema_generator=_Untitled, mode=mode)
    parts = shape.pop("$defs", {})
    return {model.__name__: shape, **parts}


class ShapeExtension(PydanticExtension):  # type: ignore[no-untyped-call]
    """The stock one describes a request by what its model would write, which is less than it reads."""

    priority = 1

    def map_serializer(self, auto_schema: Any, direction: str) -> Any:
        shapes = shapes_in(self.target, "validation" if direction == "request" else "serialization")
        whole = shapes.pop(self.target.__name__)
        for name, shape in shapes.items():
            auto_schema.registry.register_on_missing(ResolvedComponent(name, ResolvedComponent.SCHEMA, shape, name))  # type: ignore[no-untyped-call]
        return whole


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
