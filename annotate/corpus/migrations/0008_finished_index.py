from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0007_scheme_versions"),
        ("projects", "0013_tutor"),
        ("work", "0006_scheme_versions"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("final__isnull", False)),
                fields=["project", "id", "final", "is_withdrawn", "is_protected", "part"],
                name="items_finished",
            ),
        ),
    ]
