from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("releases", "0002_contents_and_folders"),
    ]

    operations = [
        migrations.AddField(
            model_name="release",
            name="statistics",
            field=models.JSONField(default=dict),
        ),
    ]
