from tests.campaigns.routes.roles import MEMBERS, REFEREES, allow

ROUTES = {
    "expeditions": allow(GET=REFEREES, POST=REFEREES),
    "expeditions-parties": allow(GET=REFEREES),
    "expeditions-roster": allow(GET=REFEREES),
    "expeditions-past": allow(GET=REFEREES),
    "api-characters": allow(GET=MEMBERS),
    "api-towns": allow(GET=REFEREES, POST=REFEREES),
}
