import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0008_handouts"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="generated_with",
            field=models.ForeignKey(
                blank=True,
                help_text="Unless edited, it goes with it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="maps.map",
            ),
        ),
    ]
