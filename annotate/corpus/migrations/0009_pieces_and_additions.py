from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("corpus", "0008_finished_index")]

    operations = [
        migrations.AddField("item", "first_piece", models.BigIntegerField(null=True)),
        migrations.AddIndex(
            "item",
            models.Index(
                condition=models.Q(("first_piece__isnull", False)),
                fields=["project", "first_piece"],
                name="items_in_pieces",
            ),
        ),
        migrations.AddField("addition", "has_labels", models.BooleanField(default=True)),
        migrations.AddField("addition", "part", models.CharField(blank=True, max_length=5)),
        migrations.AddField("addition", "protects", models.BooleanField(default=False)),
        migrations.AddField("addition", "replaces_original", models.BooleanField(default=False)),
        migrations.AddField("addition", "earlier_original", models.TextField(blank=True)),
    ]
