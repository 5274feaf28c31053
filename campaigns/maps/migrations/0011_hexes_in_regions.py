import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0010_picture_printed_numbers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="maphex",
            name="region",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="hexes",
                to="maps.region",
            ),
        ),
        migrations.AddIndex(
            model_name="maphex",
            index=models.Index(
                condition=models.Q(("region__isnull", False)), fields=["region"], name="hexes_in_regions"
            ),
        ),
    ]
