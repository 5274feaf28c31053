"""The referees' page of who sits where, and of the links that are open."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import sessions
from campaigns.access.addresses import is_loopback, shared_address
from campaigns.access.forms import SeatForm
from campaigns.access.models import Audience, Role, Seat
from campaigns.access.selectors import invitations_for, referee_of, seats_listed_for
from campaigns.access.services import invitations, seats
from campaigns.access.views.join_screen import personal_code
from campaigns.common.exceptions import Refused
from campaigns.common.views import refusals_as_messages


def warning_before(action: str, request: HttpRequest, seat: Seat) -> HttpResponse | None:
    """A page that asks first, if this seat's ceasing to be a referee would sign players out."""
    if seat.role != Role.REFEREE or seat.is_owner or "sure" in request.GET:
        return None
    if not (stranded := sessions.let_in_by(seats.with_bots(seat))):
        return None
    return render(request, "access/dismiss.html", {"action": action, "referee": seat, "stranded": stranded})


@never_cache
@require_safe
def people(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    referee, address = referee_of(request, campaign_id), shared_address(request)
    form = SeatForm(referee)
    tables: dict[Audience, list[Seat]] = {audience: [] for audience in (referee.audience, *form.parties)}
    members = seats_listed_for(referee).filter(user__isnull=False)
    for member in sorted(members, key=lambda member: (not member.is_owner, member.role, member.name.casefold())):
        tables.setdefault(member.audience, []).append(member)
    links = [(each, invitations.path_for(referee, each)) for each in invitations_for(referee)]
    context = {
        "seat": referee,
        "campaign": referee.campaign,
        "tables": tables.items(),
        "parties": form.parties,
        "seats": form.choices,
        "referees_links": [link for link in links if link[0].role == Role.REFEREE],
        "players_links": [link for link in links if link[0].role != Role.REFEREE],
        "address": address,
        "loopback": is_loopback(address),
    }
    return render(request, "access/people.html", context)


@require_POST
def invite_referee(request: HttpRequest, campaign_id: uuid.UUID) -> HttpResponse:
    invitations.invite_referee(referee_of(request, campaign_id).audience)
    return redirect("people", campaign_id)


@require_POST
def revoke_invitation(request: HttpRequest, campaign_id: uuid.UUID, invitation_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    invitation = get_object_or_404(invitations_for(referee), pk=invitation_id)
    invitation.delete()
    keep_list_open = None if invitation.role == Role.REFEREE else {"links": "open"}
    return redirect(reverse("people", args=[campaign_id], query=keep_list_open))


@never_cache
@require_POST
def personal_link(request: HttpRequest, campaign_id: uuid.UUID, seat_id: uuid.UUID, resets: bool) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    member = get_object_or_404(seats_listed_for(referee), pk=seat_id)
    address = shared_address(request)
    context = {"member": member, "resets": resets, "address": address, "loopback": is_loopback(address)}
    try:
        invitation = invitations.invite_to_reset(member) if resets else invitations.invite_back(member, referee)
        context["code"] = personal_code(invitation, member, address)
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return render(request, "access/personal_link.html", context)


@require_POST
def move_person(request: HttpRequest, campaign_id: uuid.UUID, seat_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    member = get_object_or_404(seats_listed_for(referee), pk=seat_id)
    with refusals_as_messages(request):
        if not (form := SeatForm(referee, request.POST)).is_valid():
            raise Refused("That is not a seat in this campaign now. Its party may have ended.")
        if form.chosen["role"] != Role.REFEREE and (warning := warning_before("Demote", request, member)):
            return warning
        seat = seats.change_seat(member, **form.chosen)
        place = "a referee" if seat.is_referee else f"with {seat.audience.name}"
        messages.success(request, f"{seat.name} is now {place}.")
        if seat == referee and not seat.is_referee:
            return redirect("campaigns")
    return redirect("people", campaign_id)


@require_POST
def remove_person(request: HttpRequest, campaign_id: uuid.UUID, seat_id: uuid.UUID) -> HttpResponse:
    referee = referee_of(request, campaign_id)
    member = get_object_or_404(seats_listed_for(referee), pk=seat_id)
    if warning := warning_before("Remove", request, member):
        return warning
    with refusals_as_messages(request):
        seats.remove_seat(member)
        messages.success(request, f"{member.name} is removed, and the links that they could know are revoked.")
        if member == referee:
            return redirect("campaigns")
    return redirect("people", campaign_id)
