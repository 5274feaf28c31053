"""Starting a campaign, and exporting and importing a whole one, over REST."""

import asyncio
import tempfile
import uuid
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import IO, Annotated

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from pydantic import BaseModel, ConfigDict, Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.api.base import ApiView, RefereeView, answer
from campaigns.access.api.campaigns import Campaign, CampaignList, campaign_of
from campaigns.access.models import Role, User
from campaigns.access.permissions import may_start_campaigns
from campaigns.access.selectors import user_of
from campaigns.access.services.campaigns import create_campaign
from campaigns.common.api import A_FILE, invalid, operation, parse
from campaigns.common.validators import one_of
from campaigns.lifecycle.archives.reader import MEGABYTE, ArchiveError
from campaigns.lifecycle.archives.writer import file_name, write_archive
from campaigns.lifecycle.models import CampaignImportStatus
from campaigns.lifecycle.services.archives import begin_import
from campaigns.lifecycle.services.demo import add_demo
from rules.core.fields import Input, Name
from rules.rulesets import RULESETS

_ZIP = "application/zip"


class NewCampaign(Input):
    name: Name
    ruleset: Annotated[str, one_of("rulesets", RULESETS)] = Field("acks", json_schema_extra={"enum": [*RULESETS]})
    demo: bool = Field(False, description="Start with the demo's region and party. Otherwise import a map next.")


class Campaigns(CampaignList):
    @operation("create_campaign", {201: Campaign}, body=NewCampaign)
    def post(self, request: Request) -> Response:
        """Starts a campaign that you own. For someone signed in with a password: a token has its one campaign."""
        user = _signed_in_user(request, to="start a campaign")
        new = parse(NewCampaign, request.data)
        if new.demo:
            campaign = add_demo(new.ruleset, user, name=new.name).campaign
        else:
            campaign = create_campaign(new.name, new.ruleset, user)
        return answer(campaign_of(campaign.seats.get()), 201)


class CampaignImport(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: uuid.UUID
    name: str
    status: CampaignImportStatus
    progress: int = Field(description="Per cent.")
    detail: str = Field(description="Why it failed.")
    campaign: uuid.UUID | None = Field(description="The new campaign, once it is done.")


class CampaignExport(RefereeView):
    tag = "Campaigns"

    @operation("export_campaign", {(200, _ZIP): OpenApiTypes.BINARY}, refuses=[403])
    def get(self, request: Request, campaign_id: uuid.UUID) -> HttpResponseBase:
        """The whole campaign as one file. Not for a read-only referee, since it holds the seed of the dice."""
        if self.seat.role != Role.REFEREE:
            raise PermissionDenied("A read-only token may not export the campaign.")
        with ExitStack() as stack:
            # Write the whole file first, so a slow download holds no transaction open and a failure sends no half file.
            file = stack.enter_context(tempfile.TemporaryFile())
            write_archive(campaign_id, file)
            headers = {
                "Content-Disposition": content_disposition_header(True, file_name(self.seat.campaign)),
                "Content-Length": (size := file.tell()),
                "Content-Encoding": "identity",  # which keeps the gzip middleware off
                "Cache-Control": "no-store",
            }
            file.seek(0)
            if size <= MEGABYTE:
                return HttpResponse(file.read(), _ZIP, headers=headers)
            stack.pop_all()
        return StreamingHttpResponse(_pieces(file), _ZIP, headers=headers)


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Streams the file in chunks. Under ASGI, Django would read all of a FileResponse into memory."""
    with file:
        while piece := await asyncio.to_thread(file.read, MEGABYTE // 4):
            yield piece


class CampaignImports(ApiView):
    tag = "Campaigns"
    parser_classes = [MultiPartParser]

    @operation("import_campaign", {202: CampaignImport}, body=A_FILE, slow=True)
    def post(self, request: Request) -> Response:
        """Makes a campaign that you own from an exported file. Read the import until it is done or has failed.

        For someone signed in with a password: a token has its one campaign.
        """
        user = _signed_in_user(request, to="import a campaign")
        if not (file := request.FILES.get("file")):
            raise invalid({"file": ["Send the campaign in a field called file."]})
        try:
            return answer(CampaignImport.model_validate(begin_import(user, file)), 202)
        except ArchiveError as error:
            raise invalid({"file": [str(error)]}) from error


class OneCampaignImport(ApiView):
    tag = "Campaigns"

    @operation("get_campaign_import", {200: CampaignImport}, refuses=[403])
    def get(self, request: Request, campaign_import_id: uuid.UUID) -> Response:
        """How one of your imports stands. It is kept for a day."""
        user = _signed_in_user(request, to="import a campaign")
        upload = get_object_or_404(user.campaign_uploads, pk=campaign_import_id)
        return answer(CampaignImport.model_validate(upload))


def _signed_in_user(request: Request, *, to: str) -> User:
    if not may_start_campaigns(request):
        raise PermissionDenied(f"Only someone signed in with a password may {to}.")
    return user_of(request)
