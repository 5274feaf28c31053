import re

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from campaigns.access.accounts import rename
from campaigns.access.invitations import invite_referee, join_path, path_of, sign_in_path
from campaigns.access.models import Invitation, Membership, Role, Token
from campaigns.access.services import add_guest, add_member
from tests.cast import Actor


@pytest.fixture
def url(cast):
    return reverse("people", args=[cast.campaign.pk])


def act(cast, name, *ids):
    return cast.referee.client.post(reverse(name, args=[cast.campaign.pk, *ids]), follow=True)


def test_it_lists_this_campaigns_people_as_text(cast, url):
    rename(cast.player.user, "<b>Pia</b>")
    response = cast.referee.client.get(url)
    assertContains(response, "&lt;b&gt;Pia")
    assertNotContains(response, "<b>Pia")
    assertContains(response, "Player: The Crows")
    assertNotContains(response, "Otto")


def test_its_queries_do_not_grow_with_the_people(cast, url, django_assert_num_queries):
    for number in range(5):
        sign_in_path(add_guest(cast.campaign, name=f"P{number}", role=Role.PLAYER, audience=cast.party.audience))
        invite_referee(cast.campaign.referees)
    client = cast.referee.client
    with django_assert_num_queries(10):
        client.get(url)


def test_a_co_referees_link_is_shown_until_it_is_revoked(cast, client):
    response = act(cast, "invite-referee")
    invitation = Invitation.objects.get()
    path = path_of(invitation)
    assertContains(response, f"http://testserver{path}")
    assertNotContains(act(cast, "revoke-invitation", invitation.pk), path)
    assert client.get(path).status_code == 404


def test_a_bots_token_is_shown_once_and_works_until_it_is_revoked(cast, url):
    response = cast.referee.client.post(url, {"name": "Scribe", "seat": f"spectator:{cast.party.audience_id}"})
    secret = re.search(r"hxc_[\w-]+", response.text)[0]
    assert "no-store" in response["Cache-Control"]
    bot = Actor(token=secret).client
    assert bot.get("/api/v1/campaigns/").json()["results"][0]["role"] == "spectator"
    later = cast.referee.client.get(url)
    assertNotContains(later, secret)
    assertContains(later, "last used", count=1)
    act(cast, "revoke-token", Token.objects.get(name="Scribe").pk)
    assert bot.get("/api/v1/campaigns/").status_code == 401
    assert not Membership.objects.filter(name="Scribe").exists()


def test_a_bot_cannot_be_seated_in_another_campaign_or_above_its_role(cast, url):
    for seat in (f"referee:{cast.outsider.membership.audience_id}", f"player:{cast.campaign.referees.pk}"):
        assertContains(cast.referee.client.post(url, {"name": "Scribe", "seat": seat}), "Select a valid choice")
    assert not Token.objects.filter(name="Scribe").exists()


def test_a_removed_player_is_out_and_cannot_return_by_the_same_link(cast):
    theirs, others = (join_path(party.audience, Role.PLAYER) for party in (cast.party, cast.rival_party))
    assertContains(act(cast, "remove-member", cast.player.membership.pk), "Pia is removed")
    assert cast.player.client.get(f"/api/v1/campaigns/{cast.campaign.pk}/").status_code == 404
    assert [cast.player.client.get(path).status_code for path in (theirs, others)] == [404, 200]


def test_removing_a_referee_revokes_every_link_that_they_saw(cast):
    seat = add_member(
        cast.campaign, name="Otto", role=Role.REFEREE, audience=cast.campaign.referees, user=cast.outsider.user
    )
    invite_referee(cast.campaign.referees)
    sign_in_path(cast.player.membership)
    act(cast, "remove-member", seat.pk)
    assert not Invitation.objects.exists()


def test_the_only_referee_cannot_be_removed(cast):
    assertContains(act(cast, "remove-member", cast.referee.membership.pk), "Rhea is the only referee")


def test_another_campaigns_things_cannot_be_reached_through_ones_own(cast):
    theirs = cast.outsider.membership
    assert act(cast, "remove-member", theirs.pk).status_code == 404
    assert act(cast, "revoke-token", cast.outsider_token.membership.tokens.get().pk).status_code == 404
    assert act(cast, "revoke-invitation", invite_referee(theirs.audience).pk).status_code == 404
