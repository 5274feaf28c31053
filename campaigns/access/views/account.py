"""Signing in and out, and one's own account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaigns.access import sessions, throttling
from campaigns.access.forms import AccountForm, CredentialsForm, NameForm, SignInForm
from campaigns.access.models import User
from campaigns.access.selectors import seats_of, user_of
from campaigns.access.services import accounts
from campaigns.common.exceptions import Refused
from campaigns.common.views import form_page, posted


def password_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Have a guest choose a password first, and one who came by a rejoin code show theirs."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if isinstance(request.user, User) and request.user.is_guest:
            messages.info(request, "Referees need a username and password. Choose yours, and you can carry on.")
            return redirect_to_login(request.get_full_path(), "account")
        if sessions.is_limited(request):
            return ask_for_password(request)
        return view(request, *args, **kwargs)

    return guarded


def ask_for_password(request: HttpRequest) -> HttpResponse:
    messages.info(request, "A rejoin code opens one campaign. Sign in with your password to do more.")
    return redirect_to_login(request.get_full_path())


class SignIn(LoginView):
    template_name = "access/sign_in.html"
    form_class = SignInForm
    http_method_names = ["get", "head", "post"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        unclaimed = not User.objects.filter(is_superuser=True).exists()
        return super().get_context_data(open_sign_up=settings.OPEN_SIGN_UP, unclaimed=unclaimed, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if throttling.has_tried_too_many_usernames(request):
            return render(request, "access/locked_out.html", status=429)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        throttling.reset_lockout(self.request, form.cleaned_data["username"])
        if self.request.user != form.get_user():
            accounts.sign_out(self.request)  # so that the last person's sockets close
        response = super().form_valid(form)
        sessions.lift_limit(self.request, user_of(self.request))
        return response


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if user_of(request).is_guest and "sure" not in request.GET:
        return render(request, "access/sign_out.html")
    accounts.sign_out(request)
    return redirect("sign-in")


@login_not_required
@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise Http404
    form = AccountForm(posted(request))
    if form.is_valid():
        try:
            accounts.sign_in(request, accounts.create_account(**form.account))
            return redirect("campaigns")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "access/sign_up.html", {"form": form})


@form_page
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if sessions.is_limited(request) and not user.is_guest:
        return ask_for_password(request)
    renaming = "name" in request.POST
    name_form = NameForm(request.POST if renaming else None, initial={"name": user.name})
    credentials_form = CredentialsForm(None if renaming else posted(request), user=user, request=request)
    if name_form.is_valid():
        try:
            accounts.rename(user, name_form.cleaned_data["name"], seats_of(request))
            messages.success(request, "Your name is changed.")
            return redirect(request.get_full_path())
        except Refused as refusal:
            name_form.add_error("name", str(refusal))
    if credentials_form.is_valid() and (done := _change_credentials(request, credentials_form)):
        return done
    context = {"name_form": name_form, "credentials_form": credentials_form}
    return render(request, "access/account.html", context | {"holds_account": sessions.holds_account(request, user)})


def _change_credentials(request: HttpRequest, form: CredentialsForm) -> HttpResponse | None:
    user = user_of(request)
    try:
        accounts.change_credentials(
            request, user, username=form.cleaned_data["username"], password=form.cleaned_data["password"]
        )
    except Refused as refusal:
        user.refresh_from_db()
        form.add_error(None, str(refusal))
        return None
    messages.success(request, f"Your password is set. On other devices, sign in as {user.username}.")
    onward = request.GET.get("next", "")
    return redirect(onward if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None) else "account")
