import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_take_items"),
        ("jobs", "0005_living_corpus"),
        ("learning", "0007_living_corpus"),
        ("projects", "0008_living_corpus"),
        ("work", "0002_living_corpus"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="TextVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edition", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                ("replaced_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="prediction",
            name="predicted_once",
        ),
        migrations.RemoveIndex(
            model_name="item",
            name="items_listed",
        ),
        migrations.RemoveIndex(
            model_name="item",
            name="queue_by_import",
        ),
        migrations.RemoveIndex(
            model_name="item",
            name="queue_by_chance",
        ),
        migrations.RemoveIndex(
            model_name="item",
            name="queue_by_confidence",
        ),
        migrations.AddField(
            model_name="item",
            name="is_protected",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="part",
            field=models.CharField(
                blank=True,
                choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")],
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="prediction",
            name="edition",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="prediction",
            constraint=models.UniqueConstraint(
                models.F("item"),
                models.F("model_version"),
                models.F("edition"),
                name="predicted_once",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="created_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="job",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="batch",
                to="jobs.job",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="projects.project",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="batch",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="items",
                to="corpus.batch",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=[
                    "project",
                    "id",
                    "status",
                    "slots",
                    "is_blind",
                    "size",
                    "is_withdrawn",
                    "part",
                ],
                name="items_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("final", None), ("is_withdrawn", False)),
                fields=["project", "id", "confidence", "slots"],
                name="queue_by_import",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("final", None), ("is_withdrawn", False)),
                fields=["project", "digest", "confidence", "slots"],
                name="queue_by_chance",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("final", None), ("is_withdrawn", False)),
                fields=["project", "confidence", "id", "slots"],
                name="queue_by_confidence",
            ),
        ),
        migrations.AddField(
            model_name="textversion",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="earlier_texts",
                to="corpus.item",
            ),
        ),
        migrations.AddConstraint(
            model_name="textversion",
            constraint=models.UniqueConstraint(
                models.F("item"), models.F("edition"), name="one_text_per_edition"
            ),
        ),
    ]
