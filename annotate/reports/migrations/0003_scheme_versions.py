from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0002_first_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="comparison",
            name="scheme_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="departure",
            name="scheme_version",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
