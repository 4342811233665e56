from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("work", "0001_take_annotations"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="edition",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
