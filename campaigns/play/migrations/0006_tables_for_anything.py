from typing import Any

from django.db import migrations, models

from campaigns.play.first_release_dice import with_the_same_dice
from campaigns.play.first_release_tables import upgraded


def keep_their_meaning(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("play", "Table").objects.all():
        if (text := upgraded(table.kind, table.text)) != table.text:
            table.text = text
            table.save(update_fields=["text"])
    campaigns = apps.get_model("access", "Campaign").objects
    for id, rules in list(campaigns.values_list("pk", "house_rules")):
        campaigns.filter(pk=id).update(house_rules=with_the_same_dice(rules))


class Migration(migrations.Migration):
    dependencies = [("play", "0005_leases")]

    operations = [
        migrations.AlterField(
            "table",
            "kind",
            models.CharField(
                choices=[("encounter", "Encounter"), ("hazard", "Hazard"), ("other", "Other")], max_length=10
            ),
        ),
        migrations.RunPython(keep_their_meaning),
    ]
