from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0014_scheme_edits"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="citation",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="project",
            name="description",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="project",
            name="licence",
            field=models.TextField(blank=True, default=""),
        ),
    ]
