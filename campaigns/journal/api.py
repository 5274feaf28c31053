"""The journal, its notes and the pins, over REST."""

import uuid

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.access.api import ApiError, Error, parse
from campaigns.exports.api import ErrorsInJson
from campaigns.feeds.reading import latest_seq
from campaigns.journal import notes, pins, schemas
from campaigns.journal.days import Journal
from campaigns.journal.finding import back_on, pins_of
from campaigns.journal.markdown import as_markdown
from campaigns.journal.models import Note, Pin
from campaigns.play.api.parties import AS_PLAYER, PartyChart, PartyView, ViewQuery
from rules.core.refusal import Refusal


class _JournalView(PartyView):
    def open(self, query: ViewQuery) -> Journal:
        return Journal(self.party, referee=self.viewer.is_referee and not query.viewed_as)


class Days(_JournalView):
    @extend_schema(
        parameters=[AS_PLAYER, OpenApiParameter("before", int, description="A day's number.")],
        responses={200: schemas.JournalPage, "4XX": Error},
    )
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The expedition day by day, as you may know it, from the latest fortnight backwards."""
        query = parse(ViewQuery, request.query_params.dict())
        journal = self.open(query)
        seq, numbers = journal.open_at(query.before)
        more = replace_query_param(request.build_absolute_uri(), "before", numbers.start) if numbers.start else None
        page = schemas.JournalPage.model_validate({"seq": seq, "results": journal.read(numbers), "next": more})
        return Response(page.model_dump(mode="json"))


class Export(_JournalView):
    content_negotiation_class = ErrorsInJson

    @extend_schema(parameters=[AS_PLAYER], responses={(200, "text/markdown"): OpenApiTypes.STR, "4XX": Error})
    def get(self, request: Request, **ids: uuid.UUID) -> HttpResponse:
        """The whole journal as a Markdown file."""
        journal = self.open(parse(ViewQuery, request.query_params.dict()))
        name = slugify(f"{self.party.name} {'referees ' * journal.referee}journal") + ".md"
        headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-cache"}
        return HttpResponse(as_markdown(journal), "text/markdown; charset=utf-8", headers=headers)


class ChartOfMap(PartyChart):
    """The party's chart of any map that it has been on, which is what its old trails lie on."""

    def initial(self, request: Request, *args: object, **kwargs: object) -> None:
        super().initial(request, *args, **kwargs)
        self.party = back_on(self.party, self.kwargs["map_id"])


class _WritingView(PartyView):
    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(ApiError(422, exc.code, exc.detail) if isinstance(exc, Refusal) else exc)


def _shown(writing: Note | Pin, status: int = 200) -> Response:
    view = schemas.NoteView if isinstance(writing, Note) else schemas.PinView
    return Response(view.model_validate(writing).model_dump(mode="json"), status)


class Notes(_WritingView):
    @extend_schema(request=schemas.NewNote, responses={201: schemas.NoteView, "4XX": Error})
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Write a note on a day. The journal's pages hold them."""
        return _shown(notes.add_note(self.viewer, self.party, parse(schemas.NewNote, request.data)), 201)


class OneNote(_WritingView):
    @extend_schema(request=schemas.NoteChanges, responses={200: schemas.NoteView, "4XX": Error})
    def patch(self, request: Request, note_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """For its author or a referee."""
        return _shown(notes.change_note(self.viewer, self.party, note_id, parse(schemas.NoteChanges, request.data)))

    @extend_schema(responses={204: None, "4XX": Error})
    def delete(self, request: Request, note_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """For its author or a referee."""
        notes.delete_note(self.viewer, self.party, note_id)
        return Response(status=204)


class Pins(_WritingView):
    @extend_schema(operation_id="campaigns_parties_pins_list", responses={200: schemas.PinPage, "4XX": Error})
    def get(self, request: Request, **ids: uuid.UUID) -> Response:
        """The party's pins on the map that it is on."""
        seq = latest_seq(self.viewer.audience_id)
        views = [schemas.PinView.model_validate(pin) for pin in pins_of(self.party)]
        return Response(schemas.PinPage(seq=seq, map=self.party.map_id, results=views).model_dump(mode="json"))

    @extend_schema(request=schemas.NewPin, responses={201: schemas.PinView, "4XX": Error})
    def post(self, request: Request, **ids: uuid.UUID) -> Response:
        """Pin a note or a rumour on any hex, charted or not."""
        return _shown(pins.add_pin(self.viewer, self.party, parse(schemas.NewPin, request.data)), 201)


class OnePin(_WritingView):
    @extend_schema(request=schemas.PinChanges, responses={200: schemas.PinView, "4XX": Error})
    def patch(self, request: Request, pin_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """For its author or a referee."""
        return _shown(pins.change_pin(self.viewer, self.party, pin_id, parse(schemas.PinChanges, request.data)))

    @extend_schema(responses={204: None, "4XX": Error})
    def delete(self, request: Request, pin_id: uuid.UUID, **ids: uuid.UUID) -> Response:
        """For its author or a referee."""
        pins.remove_pin(self.viewer, self.party, pin_id)
        return Response(status=204)
