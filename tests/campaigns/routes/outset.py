from tests.campaigns.routes.roles import SIGNED_IN, allow

ROUTES = {
    "new-campaign": allow(GET=SIGNED_IN, POST=SIGNED_IN),  # a guest is led to choose a password first
}
