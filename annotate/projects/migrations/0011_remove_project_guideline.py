from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("projects", "0010_first_guideline_versions")]

    operations = [migrations.RemoveField("project", "guideline")]
