"""Brings a database's tables up to this version's."""

import gc
import pkgutil
from collections.abc import Collection
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.search import triggers
from hexcrawl_site.database.backups import back_up_before_upgrade, note_access
from hexcrawl_site.exceptions import BadInput

Applied = Collection[tuple[str, str]]
"""The migrations that a database has, by app and name."""

FORMER_APPS = {"archives", "editor", "forecasts", "imports", "pictures", "retries"}  # named in `replaces`


def is_current(applied: Applied) -> bool:
    """By the files' names, so that an ordinary start loads no migration."""
    ours = {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }
    return ours == {(app, name) for app, name in applied if app not in FORMER_APPS}


def refuse_newer(applied: Applied, what: str) -> None:
    """Refuses a database from a newer version, whose tables this code would misread and write wrongly."""
    if is_current(applied):
        return
    ours = MigrationLoader(None).disk_migrations
    squashed = {replaced for migration in ours.values() for replaced in migration.replaces}
    if unknown := set(applied) - ours.keys() - squashed:
        raise BadInput(
            f"{what} comes from a newer Hexcrawl (it has the migration {'.'.join(min(unknown))}), and was not "
            "touched. Upgrade Hexcrawl, or restore a backup from before the upgrade into a new, empty place."
        )


def upgrade(applied: Applied) -> None:
    if not applied:
        _create_tables()
    elif not is_current(applied):
        _migrate(applied)
    triggers.install()  # in case the last start was cut short between its migrations and this


def _create_tables() -> None:
    """Straight from the models, in one transaction. Replaying every migration gives the same, in ten times as long."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    emit_pre_migrate_signal(0, False, connection.alias, plan=plan)
    executor.recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for migration, _ in plan:
            for app, name in [*migration.replaces, (migration.app_label, migration.name)]:
                executor.recorder.record_applied(app, name)
    emit_post_migrate_signal(0, False, connection.alias, plan=plan)


def _migrate(applied: Applied) -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if settings.EMBEDDED:
        try:
            back_up_before_upgrade(len(applied))
        except BadInput as error:
            raise BadInput(f"The database needs an upgrade, and a backup before that. {error}") from error
    call_command("migrate", interactive=False, verbosity=0)
    if settings.EMBEDDED:
        note_access()
    gc.collect()  # or the migrations' hundreds of temporary models would stay in memory
