"""Changes to a person's account, and to the browser that is signed in to it."""

from django.contrib.auth import login, logout
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from campaigns.access.models import Membership, User
from campaigns.access.services import Refused, lock_campaign
from campaigns.access.signals import access_changed, people_changed


def create_account(*, name: str, username: str, password: str, operator: bool = False) -> User:
    user = User(name=name, is_staff=operator, is_superuser=operator)
    set_credentials(user, username=username, password=password)
    return user


def set_credentials(user: User, *, username: str, password: str) -> None:
    """Give a username and password. Every other browser is signed out, and rejoin codes stop working."""
    user.username = User.normalize_username(username)
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
            withdraw_other_ways_in(user)
    except IntegrityError as error:
        raise Refused("Someone has just taken that username. Choose another.") from error


def withdraw_other_ways_in(user: User) -> None:
    """Follow a change of the password field, which every session is checked against."""
    for membership in user.memberships.all():
        membership.invitations.all().delete()
        access_changed.send(User, membership_id=membership.pk)


@transaction.atomic
def rename(user: User, name: str) -> None:
    user.name = name
    user.save(update_fields=["name"])
    for membership in user.memberships.order_by("campaign_id"):  # locks are always taken in one order
        lock_campaign(membership.campaign_id)
        user.memberships.filter(pk=membership.pk).update(name=name)
        people_changed.send(Membership, campaign_id=membership.campaign_id)


def sign_in(request: HttpRequest, user: User) -> None:
    """Sign in someone who has proved who they are by a link, or has only now been made."""
    if request.user != user:
        sign_out(request)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def sign_out(request: HttpRequest) -> None:
    if isinstance(user := request.user, User):
        logout(request)
        # Not on Django's own signal, which is sent while the session still works.
        for membership in user.memberships.all():
            access_changed.send(User, membership_id=membership.pk)
