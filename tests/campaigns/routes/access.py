from campaigns.access.invitations import invite_referee, join_path
from campaigns.access.models import Role
from tests.campaigns.routes.roles import ANYONE, MEMBERS, REFEREES, SIGNED_IN, allow

ROUTES = {
    "sign-in": allow(GET=ANYONE, POST=ANYONE),
    "sign-up": allow(GET=ANYONE, POST=ANYONE),
    "sign-out": allow(POST=SIGNED_IN),
    "invitation": allow(GET=ANYONE, POST=ANYONE),
    "account": allow(GET=SIGNED_IN, POST=SIGNED_IN),
    "campaigns": allow(GET=SIGNED_IN),
    "people": allow(GET=REFEREES, POST=REFEREES),
    "join-screen": allow(POST=REFEREES),
    "remove-member": allow(POST=REFEREES),
    "invite-referee": allow(POST=REFEREES),
    "revoke-invitation": allow(POST=REFEREES),
    "revoke-token": allow(POST=REFEREES),
    "api-campaigns": allow(GET=SIGNED_IN),
    "api-campaign": allow(GET=MEMBERS),
}

PATH_PARTS = {
    "campaign_id": lambda cast: cast.campaign.pk,
    "audience_id": lambda cast: cast.party.audience_id,
    "membership_id": lambda cast: cast.player.membership.pk,
    "token_id": lambda cast: cast.player_token.membership.tokens.get().pk,
    "invitation_id": lambda cast: invite_referee(cast.campaign.referees).pk,
    "code": lambda cast: join_path(cast.party.audience, Role.PLAYER).split("/")[2],
}
