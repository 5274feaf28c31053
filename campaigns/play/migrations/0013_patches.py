from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0008_handouts"),
        ("parties", "0008_patches"),
        ("play", "0012_forecast_batches"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="before",
            field=models.JSONField(help_text="Its party is read through `before_images`."),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["party", "number"], name="entry_in_turn"),
        ),
    ]
