from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0006_almanac"),
        ("feeds", "0002_redact_players_feeds"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="about",
            field=models.UUIDField(blank=True, help_text="The party, if it has a patch.", null=True),
        ),
        migrations.AddField(
            model_name="message",
            name="patch",
            field=models.TextField(blank=True, help_text="From the last message about it.", null=True),
        ),
        migrations.AddField(
            model_name="message",
            name="revision",
            field=models.UUIDField(blank=True, editable=False, help_text="Keys the cache of that party.", null=True),
        ),
        migrations.AlterField(
            model_name="message",
            name="text",
            field=models.TextField(help_text="Its JSON. If it has a patch, `party` there holds only the map."),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["audience", "about", "seq"], name="message_about_a_party"),
        ),
    ]
