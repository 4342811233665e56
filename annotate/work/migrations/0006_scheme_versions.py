from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("work", "0005_earlier_exposures"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="scheme_version",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
