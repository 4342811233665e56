import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0006_plain_names"),
        ("projects", "0008_living_corpus"),
    ]

    operations = [
        migrations.AddField(
            model_name="modelversion",
            name="source",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AlterField(
            model_name="heldoutdecision",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="held_out_decisions",
                to="projects.project",
            ),
        ),
    ]
