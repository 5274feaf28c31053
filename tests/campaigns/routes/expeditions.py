from tests.campaigns.routes.roles import MEMBERS, REFEREES, allow

ROUTES = {
    "expeditions": allow(GET=REFEREES, POST=REFEREES),
    "expeditions-list": allow(GET=REFEREES),
    "api-characters": allow(GET=MEMBERS),
    "api-towns": allow(GET=REFEREES, POST=REFEREES),
}

PATH_PARTS = {"listed": lambda cast: "parties"}
