from django.urls import path

from campaigns.access.api.campaigns import CampaignDetail, CampaignList
from campaigns.access.pages import account, arriving, people
from campaigns.access.pages.join_screen import join_screen

CAMPAIGN = "campaigns/<uuid:campaign_id>/"

urlpatterns = [
    path("", account.campaigns, name="campaigns"),
    path("sign-in/", account.SignIn.as_view(), name="sign-in"),
    path("sign-out/", account.sign_out, name="sign-out"),
    path("sign-up/", account.sign_up, name="sign-up"),
    path("account/", account.account, name="account"),
    path("join/<slug:code>/", arriving.invitation_page, name="invitation"),
    path(CAMPAIGN + "audiences/<uuid:audience_id>/join/", join_screen, name="join-screen"),
    path(CAMPAIGN + "people/", people.people, name="people"),
    path(CAMPAIGN + "people/<uuid:membership_id>/remove/", people.remove_member, name="remove-member"),
    path(CAMPAIGN + "invitations/", people.invite_referee, name="invite-referee"),
    path(CAMPAIGN + "invitations/<uuid:invitation_id>/revoke/", people.revoke_invitation, name="revoke-invitation"),
    path(CAMPAIGN + "tokens/<uuid:token_id>/revoke/", people.revoke_token, name="revoke-token"),
]

api_urlpatterns = [
    path("campaigns/", CampaignList.as_view(), name="api-campaigns"),
    path(CAMPAIGN, CampaignDetail.as_view(), name="api-campaign"),
]
