from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0013_patches"),
    ]

    operations = [
        migrations.AddField(
            model_name="reminder",
            name="generated",
            field=models.BooleanField(default=False, help_text="It came with its map. Unless edited, it goes with it."),
        ),
    ]
