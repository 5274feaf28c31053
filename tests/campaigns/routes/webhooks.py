from campaigns.webhooks.services import add_webhook
from tests.campaigns.routes.roles import REFEREES, allow

# Saving looks no name up, and no worker runs here.
URL = "https://receiver.invalid/hook"

ROUTES = {
    "webhooks": allow({"kind": "signed", "url": URL}, GET=REFEREES, POST=REFEREES),
    "change-webhook": allow({"action": "rotate"}, POST=REFEREES),
    "api-webhooks": allow({"url": URL}, POST=REFEREES, GET=REFEREES),
    "api-webhook": allow({"url": URL + "s"}, GET=REFEREES, PATCH=REFEREES, DELETE=REFEREES),
    "api-webhook-deliveries": allow(GET=REFEREES),
    "api-webhook-secret": allow(GET=REFEREES, POST=REFEREES),
    "api-webhook-test": allow(POST=REFEREES),
    "api-webhook-pause": allow(POST=REFEREES),
    "api-webhook-resume": allow(POST=REFEREES),
}

PATH_PARTS = {
    "webhook_id": lambda cast: (
        (cast.party.audience.webhooks.first() or add_webhook(cast.party.audience, "signed", URL)).pk
    )
}
