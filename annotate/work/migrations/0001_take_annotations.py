from django.db import migrations

from annotate.config.operations import TakeModel


class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_take_items")]

    operations = [
        TakeModel("projects", name) for name in ("Annotation", "Revision", "Assignment", "Note")
    ]
