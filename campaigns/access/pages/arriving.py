"""Where an invitation's link leads. Only a POST acts on it, so a chat program's preview does not use it up."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.access import joining
from campaigns.access.accounts import sign_in
from campaigns.access.forms import AccountForm, NameForm
from campaigns.access.invitations import SPENT, invitation_for, may_rejoin_by_link
from campaigns.access.models import Invitation, Membership, Role, User
from campaigns.access.pages.account import form_page, password_required, posted
from campaigns.access.services import Refused
from campaigns.access.viewers import seats_of


@login_not_required
@never_cache
@form_page
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    invitation = invitation_for(code)
    if invitation is None:
        return _spent(request)
    if invitation.kind == Invitation.Kind.FIRST_ACCOUNT:
        return _first_account(request, invitation)
    if invitation.kind == Invitation.Kind.SIGN_IN:
        return _rejoin(request, invitation)
    campaign_id = joining.audience_of(invitation).campaign_id
    seat = seats_of(request.user).filter(campaign_id=campaign_id).first()
    if seat and not joining.improves_on(invitation, seat):
        return redirect("campaign", campaign_id)
    page = password_required(_join) if invitation.role == Role.REFEREE else _join
    return page(request, invitation, seat)


def _first_account(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = AccountForm(posted(request))
    if _accepted(request, form, lambda: joining.make_first_account(invitation, **form.account)):
        return redirect("campaigns")
    return render(request, "access/first_account.html", {"form": form})


def _rejoin(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    seat = invitation.membership
    if seat is None or not may_rejoin_by_link(seat):
        return _spent(request)
    form = Form(posted(request))
    if _accepted(request, form, lambda: joining.rejoin(invitation)):
        return redirect("campaign", seat.campaign_id)
    # Someone who is trying out another's code should not find themselves signed out by it.
    displaces = request.user.is_authenticated and request.user != seat.user
    return render(request, "access/rejoin.html", {"form": form, "seat": seat, "displaces": displaces})


def _join(request: HttpRequest, invitation: Invitation, seat: Membership | None) -> HttpResponse:
    audience = joining.audience_of(invitation)
    user = request.user if isinstance(request.user, User) else None
    form: Form
    if user is None and invitation.role == Role.REFEREE:
        form = account_form = AccountForm(posted(request))
        accepted = _accepted(request, form, lambda: joining.join_with_new_account(invitation, **account_form.account))
    else:
        suggested = "Television" if invitation.role == Role.SPECTATOR else ""
        form = NameForm(posted(request), initial={"name": user.name if user else suggested})
        accepted = _accepted(request, form, lambda: joining.join(invitation, name=form.cleaned_data["name"], user=user))
    if accepted:
        return redirect("campaign", audience.campaign_id)
    form.fields["name"].widget.attrs["autofocus"] = True
    return render(
        request, "access/join.html", {"form": form, "audience": audience, "role": invitation.role, "seat": seat}
    )


def _accepted(request: HttpRequest, form: Form, accept: Callable[[], User]) -> bool:
    """If the form was sent and is right, accept the invitation and sign in; a refusal goes on the form."""
    if not form.is_valid():
        return False
    try:
        user = accept()
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    sign_in(request, user)
    return True


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "access/spent.html", {"reason": SPENT}, status=404)
