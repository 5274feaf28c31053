from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField

from campaigns.access.models import Audience, Role, User
from rules.core.limits import CHARACTERS_IN_A_NAME


class PlainLabels(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class NameForm(PlainLabels):
    name = forms.CharField(
        label="Your name", max_length=CHARACTERS_IN_A_NAME, widget=forms.TextInput({"autocomplete": "nickname"})
    )


class SignInForm(PlainLabels, AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match an account.",
    }

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])


def _password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, help_text=help_text, widget=widget)


class CredentialsForm(PlainLabels):
    """A username and a new password: for a new account, for a guest, or in place of a user's present ones."""

    current_password = _password_field("Current password", "current-password")
    username = UsernameField(max_length=150, validators=[User.username_validator], help_text="For signing in.")
    password = _password_field("New password", "new-password", "At least 8 characters.")
    password_again = _password_field("New password again", "new-password")

    def __init__(self, *args: Any, user: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user is None or user.is_guest:
            del self.fields["current_password"]
            self.fields["password"].label, self.fields["password_again"].label = "Password", "Password again"
        else:
            self.initial["username"] = user.username

    def clean_current_password(self) -> str:
        password: str = self.cleaned_data["current_password"]
        if not (self.user and self.user.check_password(password)):
            raise forms.ValidationError("That is not your current password.")
        return password

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if User.objects.filter(username=username).first() not in (None, self.user):
            raise forms.ValidationError("That username is taken.")
        return username

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password, self.user)
        return password

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError("The two passwords differ.")
        return again


class AccountForm(NameForm, CredentialsForm):
    field_order = ["name"]

    @property
    def account(self) -> dict[str, Any]:
        return {field: self.cleaned_data[field] for field in ("name", "username", "password")}


class BotForm(PlainLabels):
    name = forms.CharField(label="The bot's name", max_length=CHARACTERS_IN_A_NAME)

    def __init__(self, *args: Any, referees: Audience, parties: Iterable[Audience], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # One list of the pairs that make sense, so that no choice has to be refused.
        seats = [(role, party) for party in parties for role in (Role.PLAYER, Role.SPECTATOR)]
        self.seats = {
            f"{role}:{audience.pk}": (role, audience) for role, audience in [*seats, (Role.REFEREE, referees)]
        }
        self.fields["seat"] = forms.ChoiceField(
            label="It acts as",
            choices=[
                (key, role.label if audience.for_referees else f"{role.label}: {audience.name}")
                for key, (role, audience) in self.seats.items()
            ],
        )
