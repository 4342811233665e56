from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial")]

    operations = [
        migrations.AddField("finding", "unit", models.PositiveSmallIntegerField(default=0)),
    ]
