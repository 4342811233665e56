"""Until now a text could change only before it had revisions, and lost its predictions then."""

from typing import Any

from django.db import migrations


def number(apps: Any, _: Any) -> None:
    mended = apps.get_model("corpus", "Item").objects.filter(edition__gt=0)
    revisions = apps.get_model("work", "Revision").objects
    for item in mended.only("edition"):
        item.predictions.update(edition=item.edition)
        revisions.filter(annotation__item=item).update(edition=item.edition)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_living_corpus")]

    operations = [migrations.RunPython(number, migrations.RunPython.noop)]
