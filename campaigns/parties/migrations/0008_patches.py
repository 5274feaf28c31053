from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("parties", "0007_curtain"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="last_entry",
            field=models.UUIDField(
                blank=True,
                editable=False,
                help_text="The newest in its log, if known. It spares the next a query.",
                null=True,
            ),
        ),
    ]
