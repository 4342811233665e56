import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0011_remove_project_guideline"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="scheme_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="SchemeChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("rules", models.JSONField()),
                ("moves", models.JSONField()),
                ("retired", models.JSONField()),
                ("splits_lists", models.BooleanField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scheme_changes",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("project"), models.F("number"), name="schemes_numbered"
                    )
                ],
            },
        ),
    ]
