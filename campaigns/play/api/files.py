"""A referee's route that takes a TOML file."""

from django.core.files.uploadedfile import UploadedFile
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from campaigns.access.api.base import RefereeView
from campaigns.common.api import invalid
from campaigns.common.exceptions import BadFile


class TomlView(RefereeView):
    tag = "Rules"
    parser_classes = [MultiPartParser]

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(invalid({"file": [str(exc)]}) if isinstance(exc, BadFile) else exc)

    def sent_file(self) -> "UploadedFile[bytes]":
        file = self.request.FILES.get("file")
        if not isinstance(file, UploadedFile):
            raise BadFile("Send the TOML in a form field called file.")
        return file
