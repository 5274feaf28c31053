"""Makes a new database straight from the models, which takes a fraction of the time that its migrations would.

A test holds the two to the same result, so a migration that does more than the models say will be noticed.
"""

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.recorder import MigrationRecorder


def create_tables(plan: list[tuple[Migration, bool]]) -> None:
    """All or nothing. `plan` is every migration, and each is noted as applied."""
    emit_pre_migrate_signal(0, False, connection.alias, apps=apps, plan=plan)
    recorder = MigrationRecorder(connection)
    with connection.constraint_checks_disabled(), transaction.atomic():
        recorder.ensure_schema()
        with connection.schema_editor() as editor:
            for model in apps.get_models():
                if model._meta.can_migrate(connection):
                    editor.create_model(model)
        names = [name for step, _ in plan for name in (*step.replaces, (step.app_label, step.name))]
        recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in names)
        emit_post_migrate_signal(0, False, connection.alias, apps=apps, plan=plan)
