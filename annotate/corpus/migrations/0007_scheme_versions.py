from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0006_sketches_and_additions"),
    ]

    operations = [
        migrations.AddField(
            model_name="prediction",
            name="scheme_version",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
