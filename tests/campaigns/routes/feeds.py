from tests.campaigns.routes.roles import REFEREES, allow

ROUTES = {
    "api-referees-feed": allow(GET=REFEREES),
}
