from django.db import migrations

from annotate.config.operations import TakeModel


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0005_lab"),
        ("projects", "0006_lab"),
        ("reports", "0001_initial"),
    ]

    operations = [
        TakeModel("projects", "Item"),
        TakeModel("projects", "Upload"),
        TakeModel("learning", "Prediction"),
        TakeModel("learning", "StoredScoring"),
    ]
