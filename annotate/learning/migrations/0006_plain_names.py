from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("learning", "0005_lab"), ("work", "0001_take_annotations")]

    operations = [
        migrations.RenameModel("Side", "HeldOutDecision"),
        migrations.RenameModel("Awaited", "AwaitedItem"),
    ]
