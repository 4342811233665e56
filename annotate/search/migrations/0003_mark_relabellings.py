"""Marks the revisions that relabellings made, which a statement does not count as reviews."""

from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Concat


def mark(apps: Any, _: Any) -> None:
    made = apps.get_model("search", "SweptItem").objects.values("after")
    revisions = apps.get_model("work", "Revision").objects.filter(pk__in=made)
    revisions.update(request_id=Concat(Value("relabelling-"), "request_id"))


class Migration(migrations.Migration):
    dependencies = [("search", "0002_grams")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
