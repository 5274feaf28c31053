"""What a start leaves out, to be quick."""

import json
import subprocess
import sys

from tests.fixtures.processes import installed

DESCRIBE = """
from django.db import connection
from hexcrawl_site.database.upgrades import is_current

look, facts = connection.introspection, []
with connection.cursor() as cursor:
    for table in look.table_names():
        for column in look.get_table_description(cursor, table):
            facts.append(f"{table}: {column.name, column.type_code, column.null_ok, column.default}")
        # Without their names: one that Django made up outlives a renamed column, and Django never goes by it.
        facts += [f"{table}: {rule | {'definition': None}}" for rule in look.get_constraints(cursor, table).values()]
        cursor.execute(f"SELECT count(*) FROM {table}")
        facts.append(f"{table}: {cursor.fetchone()[0]} rows")
    cursor.execute("SELECT app, name FROM django_migrations")
    applied = cursor.fetchall()
print(json.dumps([*facts, *map(str, applied), f"is current: {is_current(applied)}"]))
"""
LOADED = """
import django
from django.urls import reverse

django.setup()
import hexcrawl_site.embedded.workers, hexcrawl_site.server

hexcrawl_site.celery.app.loader.init_worker()
reverse("health")
print(json.dumps(list(sys.modules)))
"""
CAN_WAIT = {
    "PIL",
    "campaigns.mapmaking.formats.sheets",
    "campaigns.mapmaking.formats.vault",
    "campaigns.mapmaking.formats.worldographer",
    "cryptography",
    "drf_spectacular.openapi",
    "httpx",
    "mcp",
    "segno",
}


def answer(installation, script):
    environment = installation.environment | {"DJANGO_SETTINGS_MODULE": "hexcrawl_site.settings"}
    command = [sys.executable, "-c", f"import json, sys\n{script}"]
    return json.loads(subprocess.check_output(command, env=environment))


def test_a_new_database_is_just_what_the_migrations_would_make(installation, tmp_path_factory):
    created = answer(installation, f"from hexcrawl_site.database import bootstrap; bootstrap.prepare(){DESCRIBE}")
    with installed(installation.program, tmp_path_factory.mktemp("migrated")) as other:
        migrate = "import django.core.management as m; import django; django.setup(); m.call_command('migrate', '-v0')"
        migrated = answer(other, migrate + DESCRIBE)
    # Django's own migrations give that table a wider id than its model has.
    differences = {fact for fact in set(created) ^ set(migrated) if not fact.startswith("auth_group_permissions")}
    assert not differences, "\n".join(sorted(differences))
    assert {"is current: True", "play_order: 0 rows"} <= set(created)


def test_what_play_does_not_need_is_not_loaded_at_the_start(installation):
    assert CAN_WAIT & set(answer(installation, LOADED)) == set()


def test_the_channel_layer_leaves_the_cipher_for_whoever_needs_it(installation):
    script = """
from hexcrawl_site.cli.serve import load_channel_layer

load_channel_layer()
loaded = [name in sys.modules for name in ("channels_redis.pubsub", "cryptography.fernet")]
from cryptography.fernet import Fernet

print(json.dumps(loaded))
"""
    assert answer(installation, script) == [True, False]
