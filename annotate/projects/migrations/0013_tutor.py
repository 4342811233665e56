from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0012_scheme_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="check_percent",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="project",
            name="pass_items",
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name="project",
            name="pass_percent",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
