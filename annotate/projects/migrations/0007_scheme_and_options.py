from typing import Any

from django.db import migrations, models

from inference.schemes import builtin

SCHEMES = {"articles": "mcdtb", "judgments": "heads"}


def fill(apps: Any, _: Any) -> None:
    for project in apps.get_model("projects", "Project").objects.all():
        project.scheme = builtin(SCHEMES[project.kind]).to_dict()
        project.options = {"split_units": project.split_units}
        project.save()


class Migration(migrations.Migration):
    dependencies = [("projects", "0006_lab"), ("work", "0001_take_annotations")]

    operations = [
        migrations.AddField("project", "scheme", models.JSONField(default=dict)),
        migrations.AddField("project", "options", models.JSONField(default=dict)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
