from tests.campaigns.routes.roles import ANYONE, allow

ROUTES = {
    "health": allow(GET=ANYONE),
    "schema": allow(GET=ANYONE),
    "api-docs": allow(GET=ANYONE),
}
