"""The views that every route under a campaign starts from."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.access.models import Membership
from campaigns.access.policy import BearerAuthentication, HasSessionOrToken
from campaigns.access.viewers import referee_of, viewer_of


class CarefulJSONParser(JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise ParseError("The JSON is nested too deeply.") from error


class CampaignView(APIView):
    """For a campaign's members. To anyone else the campaign does not exist."""

    permission_classes = [HasSessionOrToken]
    parser_classes = [CarefulJSONParser]
    viewer: Membership

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.viewer = self.find_viewer(request)

    def find_viewer(self, request: Request) -> Membership:
        return viewer_of(request, self.kwargs["campaign_id"])


class RefereeView(CampaignView):
    """For a campaign's referees. To anyone else the route does not exist."""

    def find_viewer(self, request: Request) -> Membership:
        return referee_of(request, self.kwargs["campaign_id"])


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
