"""Where an invitation's link leads. Only a press acts on it, so a chat program's preview does not use it up."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.access import sessions
from campaigns.access.forms import AccountForm, NameForm, PasswordForm
from campaigns.access.models import Invitation, Role, Seat, User
from campaigns.access.selectors import seat_in, seats_of
from campaigns.access.services import joins
from campaigns.access.services.accounts import finish_rejoin, sign_in, take_seat
from campaigns.access.services.invitations import SPENT, invitation_for, may_rejoin
from campaigns.access.services.seats import NameTaken
from campaigns.access.views.account import ask_for_password, password_required
from campaigns.common.exceptions import Refused
from campaigns.common.views import form_page, posted


@login_not_required
@never_cache
@form_page
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    invitation = invitation_for(code)
    if invitation is None:
        return _spent(request)
    try:
        return _PAGES[invitation.kind](request, invitation)
    except Refused as refusal:
        return _spent(request, str(refusal))


def _shared_link(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    campaign_id = joins.audience_of(invitation).campaign_id
    seat = seat_in(request, campaign_id)
    if seat and not joins.improves_on(invitation, seat):
        return redirect("campaign", campaign_id)
    if not seat and sessions.is_limited(request) and isinstance(request.user, User) and not request.user.is_guest:
        return ask_for_password(request)
    page = password_required(_join) if invitation.role == Role.REFEREE else _join
    return page(request, invitation, seat)


def _first_account(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = AccountForm(posted(request))
    if _accepted(request, form, lambda: joins.make_first_account(invitation, **form.account)):
        return redirect("campaigns")
    return render(request, "access/first_account.html", {"form": form})


def _rejoin(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    is_demo = invitation.kind == Invitation.Kind.DEMO
    if invitation.seat is None or not (is_demo or may_rejoin(invitation.seat)):
        return _spent(request)
    seat: Seat = invitation.seat

    def accept() -> User | Seat:
        nonlocal seat
        seat = joins.rejoin(invitation)
        return seat.user if is_demo and seat.user else seat

    form, had_seat = Form(posted(request)), seats_of(request).filter(pk=seat.pk).exists()
    if _accepted(request, form, accept):
        if not had_seat:
            sessions.note_code(request, seat, invitation.shown_to)
        if not is_demo:
            finish_rejoin(request, seat)
        return redirect("campaign", seat.campaign_id)
    # Someone who is trying out another's code should not find themselves signed out by it.
    displaces = request.user.is_authenticated and request.user != seat.user
    context = {"form": form, "seat": seat, "displaces": displaces, "is_demo": is_demo}
    return render(request, "access/rejoin.html", context | {"at_once": is_demo and not (displaces or form.errors)})


def _reset(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    user = joins.account_to_reset(invitation)
    if user is None or not user.is_active:
        return _spent(request)
    form = PasswordForm(posted(request), user=user)
    if _accepted(request, form, lambda: joins.reset(invitation, user, form.cleaned_data["password"])):
        messages.success(request, f"Your password is set. On other devices, sign in as {user.username}.")
        return redirect("campaigns")
    return render(request, "access/reset.html", {"form": form, "account": user})


_PAGES: dict[str, Callable[[HttpRequest, Invitation], HttpResponse]] = {
    Invitation.Kind.FIRST_ACCOUNT: _first_account,
    Invitation.Kind.JOIN: _shared_link,
    Invitation.Kind.REJOIN: _rejoin,
    Invitation.Kind.DEMO: _rejoin,
    Invitation.Kind.RESET: _reset,
    Invitation.Kind.OPERATORS_RESET: _reset,
}


def _join(request: HttpRequest, invitation: Invitation, seat: Seat | None) -> HttpResponse:
    audience = joins.audience_of(invitation)
    user = request.user if isinstance(request.user, User) else None
    form: Form
    if user is None and invitation.role == Role.REFEREE:
        form = account_form = AccountForm(posted(request))
        accepted = _accepted(request, form, lambda: joins.join_with_new_account(invitation, **account_form.account))
    else:
        suggested = "Television" if invitation.role == Role.SPECTATOR else ""
        form = NameForm(posted(request), initial={"name": user.name if user else suggested})
        accepted = _accepted(
            request, form, lambda: joins.join(invitation, name=form.cleaned_data["name"], user=user, seat=seat)
        )
    if accepted:
        return redirect("campaign", audience.campaign_id)
    form.fields["name"].widget.attrs["autofocus"] = True
    return render(
        request, "access/join.html", {"form": form, "audience": audience, "role": invitation.role, "seat": seat}
    )


def _accepted(request: HttpRequest, form: Form, accept: Callable[[], User | Seat]) -> bool:
    """If the form was sent and is right, sign in to the account or seat that it wins; a refusal goes on the form."""
    if not form.is_valid():
        return False
    try:
        won = accept()
    except NameTaken as refusal:
        form.add_error(None, f"{refusal} If that is you, ask the referee for your rejoin code.")
        return False
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    if isinstance(won, User):
        sign_in(request, won)
    else:
        take_seat(request, won)
    return True


def _spent(request: HttpRequest, reason: str = SPENT) -> HttpResponse:
    return render(request, "access/spent.html", {"reason": reason}, status=404)
