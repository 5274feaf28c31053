import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mapmaking", "0005_draft_parts"),
        ("maps", "0009_page_generated_with"),
    ]

    operations = [
        migrations.CreateModel(
            name="MergedNotes",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("export", models.CharField(max_length=12)),
                (
                    "fingerprints",
                    models.JSONField(help_text="Of each hex, feature and page that had changed in the notes."),
                ),
                (
                    "edit",
                    models.ForeignKey(
                        help_text="Until it is forgotten.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="mapmaking.edit",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="maps.map"),
                ),
            ],
            options={
                "verbose_name_plural": "merged notes",
            },
        ),
    ]
