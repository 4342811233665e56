from typing import Any

from django.db import migrations


def keep_as_first_versions(apps: Any, _: Any) -> None:
    for project in apps.get_model("projects", "Project").objects.exclude(guideline=""):
        project.guidelines.create(number=1, text=project.guideline)


class Migration(migrations.Migration):
    dependencies = [("projects", "0009_guideline_history")]

    operations = [migrations.RunPython(keep_as_first_versions, migrations.RunPython.noop)]
