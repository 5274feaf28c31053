from tests.campaigns.routes.roles import MEMBERS, REFEREES, allow

ROUTES = {
    "maps": allow({"source": "blank"}, GET=REFEREES, POST=REFEREES),
    "rename-map": allow({"name": "The Moor"}, POST=REFEREES),
    "delete-map": allow(POST=REFEREES),
    "new-party": allow({"name": "The Owls"}, GET=REFEREES, POST=REFEREES),
    "import": allow(GET=REFEREES),
    "import-choices": allow(GET=REFEREES),
    "discard-import": allow(POST=REFEREES),
    "api-imports": allow({"blank": {}}, GET=REFEREES, POST=REFEREES),
    "api-import": allow(GET=REFEREES, DELETE=REFEREES),
    "api-import-choices": allow({"large_rivers": True}, POST=REFEREES),
    "api-import-confirm": allow(POST=REFEREES),
    "api-import-overview": allow(GET=REFEREES),
    "api-import-hexes": allow({"block": "0,0"}, GET=REFEREES),
    "api-parties": allow(GET=MEMBERS, POST=REFEREES),
}

PATH_PARTS = {
    "import_id": lambda cast: cast.campaign.imports.create(name="The Moor").pk,
}
