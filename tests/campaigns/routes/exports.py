from tests.campaigns.routes.roles import PARTY, REFEREES, allow

ROUTES = {
    "export": allow(GET=REFEREES),
    "export-chart": allow(GET=PARTY),
    "api-map-export": allow(GET=REFEREES),
    "api-chart-image": allow({"radius": 1, "width": 200}, GET=PARTY),
    "api-chart-export": allow(GET=PARTY),
}
