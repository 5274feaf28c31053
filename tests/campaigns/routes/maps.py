from campaigns.maps.models import Feature
from tests.campaigns.routes.roles import REFEREES, allow
from tests.cast import START

ROUTES = {
    "api-maps": allow(GET=REFEREES),
    "api-map": allow({"name": "The Moor"}, GET=REFEREES, PATCH=REFEREES, DELETE=REFEREES),
    "api-map-overview": allow(GET=REFEREES),
    "api-hexes": allow({"block": "0,0"}, GET=REFEREES),
    "api-map-search": allow({"q": "tower"}, GET=REFEREES),
    "api-hex": allow({"notes": "A trap."}, GET=REFEREES, PATCH=REFEREES),
    "api-features": allow({"name": "A well"}, GET=REFEREES, POST=REFEREES),
    "api-feature": allow({"name": "A well"}, GET=REFEREES, PATCH=REFEREES, DELETE=REFEREES),
    "hex-panel": allow(GET=REFEREES, POST=REFEREES),
}

PATH_PARTS = {
    "map_id": lambda cast: cast.map.pk,
    "label": lambda cast: START,
    "feature_id": lambda cast: Feature.objects.get(name="Old Tower").pk,
}
