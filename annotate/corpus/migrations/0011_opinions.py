import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0010_whole_judgments"),
        ("learning", "0009_opinions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Weighing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("trust", models.JSONField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="prediction",
            name="predicted_once",
        ),
        migrations.AddField(
            model_name="prediction",
            name="base",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="corpus.prediction",
            ),
        ),
        migrations.AddConstraint(
            model_name="prediction",
            constraint=models.UniqueConstraint(
                models.F("item"),
                models.F("model_version"),
                models.F("edition"),
                condition=models.Q(("base", None)),
                name="predicted_once",
            ),
        ),
        migrations.AddField(
            model_name="weighing",
            name="opinion",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="corpus.prediction",
            ),
        ),
        migrations.AddField(
            model_name="weighing",
            name="prediction",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="weighings",
                to="corpus.prediction",
            ),
        ),
    ]
