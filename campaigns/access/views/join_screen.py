"""The QR codes that a referee shows to the table."""

import sys
import uuid
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access.addresses import is_loopback, shared_address
from campaigns.access.lan import is_this_computer
from campaigns.access.models import Invitation, Role, Seat
from campaigns.access.selectors import party_audiences_for, referee_of, seats_listed_for
from campaigns.access.services.invitations import invite_back, join_path, may_rejoin, path_of


@dataclass(frozen=True)
class Code:
    key: str
    label: str
    caption: str
    url: str

    @property
    def picture(self) -> SafeString:
        # Safe: the address is only drawn, never written out.
        import segno

        return mark_safe(segno.make_qr(self.url).svg_inline(omitsize=True, border=3, svgclass=None, lineclass=None))


@never_cache
@require_POST  # it makes invitations
def join_screen(request: HttpRequest, campaign_id: uuid.UUID, audience_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    audience = get_object_or_404(party_audiences_for(referee), pk=audience_id)
    network = _network(request)
    address = shared_address(request)
    players = seats_listed_for(referee).filter(audience=audience, role=Role.PLAYER)
    context = {
        **network,
        "audience": audience,
        "address": address,
        "loopback": is_loopback(address),
        "newcomers": Code(
            "new", "New players", "Scan, type your name, and you are in.", address + join_path(audience, Role.PLAYER)
        ),
        "television": Code(
            "television",
            "A television",
            "Shows the players' map, and can give no orders.",
            address + join_path(audience, Role.SPECTATOR),
        ),
        "returning": [
            personal_code(invite_back(player, referee), player, address) for player in players if may_rejoin(player)
        ],
    }
    return render(request, "access/join_screen.html", context)


def _network(request: HttpRequest) -> dict[str, object]:
    """Only whoever sits at the server's computer sees its networks, and can let phones in."""
    lan = settings.LAN
    if not lan or settings.PUBLIC_URL or not is_this_computer(request.META["REMOTE_ADDR"]):
        return {}
    context: dict[str, object] = {"lan": lan, "system": sys.platform}
    if "address" in request.POST:
        try:
            lan.open(request.POST["address"])
        except OSError as error:
            context["failure"] = error.strerror
    adapters = lan.choices()
    return context | {"adapters": adapters, "vpns": [adapter.name for adapter in adapters if adapter.is_vpn]}


def personal_code(invitation: Invitation, holder: Seat, address: str) -> Code:
    return Code(str(holder.pk), holder.name, f"Only for {holder.name}. It works once.", address + path_of(invitation))
