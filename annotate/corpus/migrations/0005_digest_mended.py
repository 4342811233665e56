"""Articles whose paragraphs were mended earlier are known by their present text too."""

import hashlib
import json
from typing import Any

from django.db import migrations


def digest(apps: Any, _: Any) -> None:
    later = apps.get_model("corpus", "LaterDigest").objects
    for item in apps.get_model("corpus", "Item").objects.filter(edition__gt=0).only("content"):
        identity = json.dumps(item.content, sort_keys=True)
        later.create(item=item, digest=hashlib.sha256(identity.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("corpus", "0004_text_steps")]

    operations = [migrations.RunPython(digest, migrations.RunPython.noop)]
