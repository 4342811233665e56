"""Each save gets its active time. An earlier total goes to the first submission, or last save."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def date_earlier_time(apps: Any, _: Any) -> None:
    saves = apps.get_model("tutor", "Save").objects
    totals = apps.get_model("tutor", "Attempt").objects.filter(seconds__gt=0)
    made = saves.filter(attempt=OuterRef("pk")).order_by("number").values("pk")
    chosen = Coalesce(Subquery(made.filter(submitted=True)[:1]), Subquery(made.reverse()[:1]))
    saves.filter(pk__in=totals.values(chosen=chosen)).update(
        seconds=Subquery(totals.filter(pk=OuterRef("attempt")).values("seconds"))
    )


class Migration(migrations.Migration):
    dependencies = [("tutor", "0002_store_passes")]

    operations = [
        migrations.AddField("save", "seconds", models.PositiveIntegerField(default=0)),
        migrations.RunPython(date_earlier_time, migrations.RunPython.noop),
    ]
