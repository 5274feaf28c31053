"""Each route's entry in the schema, from what its `@operation` declares."""

import http
from typing import Any, Final, cast

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import RootModel

from campaigns.common.api import Error, Page, PageQuery, etags, idempotency
from campaigns.common.api.operations import Operation, is_editable
from campaigns.common.models import CHARACTERS_IN_A_KEY

_IF_MATCH = "The ETag that you read. If the thing has changed since, the answer is 412 and nothing is done."
_KEY = "Any text of your own that makes a retry harmless: the same key gets the same answer."


class OperationSchema(AutoSchema):
    @property
    def declared(self) -> Operation:
        return cast(Operation, getattr(self.view, self.method.lower()).operation)

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        described = super().get_operation(*args, **kwargs)
        body = self.declared.body if described else None
        if described and body and (self.method == "PATCH" or isinstance(body, dict) or issubclass(body, RootModel)):
            described["requestBody"]["required"] = True  # the generator looks only for a required field
        return described

    def get_operation_id(self) -> str:
        return self.declared.id

    def get_summary(self) -> str:
        return self.declared.id.replace("_", " ").capitalize()

    def get_request_serializer(self) -> Any:
        return self.declared.body

    def get_tags(self) -> list[str]:
        return [self.view.tag]  # type: ignore[attr-defined]

    def get_response_serializers(self) -> Any:
        answers = {key: OpenApiResponse(shape, _phrase(key)) for key, shape in self.declared.answers.items()}
        return answers | {status: OpenApiResponse(Error, _phrase(status)) for status in sorted(self._refusals())}

    def get_override_parameters(self) -> list[Any]:
        header: Final = OpenApiParameter.HEADER
        parameters = self._query_parameters()
        parameters.append(
            OpenApiParameter("Retry-After", int, header, description="In seconds.", response=[429, 503, 507])
        )
        if self.declared.keyed:
            key = {"type": "string", "maxLength": CHARACTERS_IN_A_KEY}
            parameters.append(OpenApiParameter(idempotency.HEADER, key, header, description=_KEY))
        if self.method in etags.EDITS:
            parameters.append(OpenApiParameter("If-Match", str, header, description=_IF_MATCH))
        if self.method != "POST" and is_editable(self.view):
            parameters.append(OpenApiParameter("ETag", str, header, description="For If-Match.", response=[200]))
        return parameters

    def _query_parameters(self) -> list[OpenApiParameter]:
        shape = self.declared.answers.get(200)
        query = self.declared.query or (PageQuery if isinstance(shape, type) and issubclass(shape, Page) else None)
        schema = query.model_json_schema() if query else {"properties": {}}
        return [
            OpenApiParameter(
                name,
                _plain(field, schema.get("$defs", {})),
                required=name in schema.get("required", ()),
                description=field.get("description", ""),
                explode=False if field.get("type") == "array" else None,  # with commas between
            )
            for name, field in schema["properties"].items()
        ]

    def _refusals(self) -> set[int]:
        declared = self.declared
        when = {
            400: declared.body or declared.keyed or self._query_parameters(),
            403: self.method != "GET",  # if for nothing else, for a session without its CSRF token
            404: "{" in self.path,
            409: declared.keyed,
            412: self.method in etags.EDITS,
            413: declared.body or declared.keyed,
            415: declared.body or declared.keyed,
        }
        return {401, 429, 500, 503, 507, *declared.refuses, *(status for status, given in when.items() if given)}


def _phrase(key: int | tuple[int, str]) -> str:
    return http.HTTPStatus(key if isinstance(key, int) else key[0]).phrase


def _plain(field: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """A query has no null: a parameter is left out instead."""
    field = field | field.get("anyOf", [{}])[0]
    field |= definitions.get(field.get("$ref", "").rpartition("/")[2], {})
    dropped = ("anyOf", "$ref", "title", "description")
    return {word: value for word, value in field.items() if word not in dropped and value is not None}
