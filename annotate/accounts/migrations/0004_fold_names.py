import unicodedata
from typing import Any

from django.db import migrations


def fold_names(apps: Any, _: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    for user in list(users.order_by("pk")):
        folded = unicodedata.normalize("NFKC", user.username).casefold()
        if not users.filter(folded_name=folded).exists():
            users.filter(pk=user.pk).update(folded_name=folded)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_folded_names_and_receipts")]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
