from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0004_recaps"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="held",
            field=models.BooleanField(
                default=False, help_text="For players too, once the curtain has let its day through."
            ),
        ),
    ]
