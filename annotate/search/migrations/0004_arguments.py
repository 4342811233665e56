from typing import Any

from django.db import migrations, models


def empty_index(apps: Any, _: Any) -> None:
    """It held a label's place in the scheme, and now holds its name. A search makes it again."""
    for name in ("IndexedCase", "Piece", "Words", "Entry"):
        apps.get_model("search", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("search", "0003_mark_relabellings")]

    operations = [
        migrations.AddField("indexedcase", "unit", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(empty_index, migrations.RunPython.noop),
    ]
