from statistics import fmean
from typing import Any

from django.db import migrations


def store_passes(apps: Any, _: Any) -> None:
    """A pass that a changed mark gave was only ever worked out, so the next change undid it."""
    attempts = apps.get_model("tutor", "Attempt").objects
    passes = apps.get_model("tutor", "Pass").objects
    for project in apps.get_model("projects", "Project").objects.filter(pass_percent__gt=0):
        scored = attempts.filter(project=project, is_check=False, score__isnull=False)
        for user in set(scored.values_list("user", flat=True)):
            own = scored.filter(user=user).order_by("-scored_at").values_list("score", flat=True)
            scores = list(own[: project.pass_items])
            if len(scores) == project.pass_items and fmean(scores) >= project.pass_percent:
                passes.get_or_create(project=project, user_id=user)


class Migration(migrations.Migration):
    dependencies = [("tutor", "0001_initial")]

    operations = [migrations.RunPython(store_passes, migrations.RunPython.noop)]
