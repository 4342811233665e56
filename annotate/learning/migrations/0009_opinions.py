from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0008_uploads_and_deletion"),
    ]

    operations = [
        migrations.AddField(
            model_name="modelversion",
            name="is_language_model",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="modelversion",
            name="opinions_learned",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="modelversion",
            name="scores",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="modelversion",
            name="trust",
            field=models.JSONField(default=dict),
        ),
    ]
