"""The installation's own secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def read_or_create_secret(path: Path) -> str:
    if not path.exists():
        # Linking publishes a whole file, and lets only one of two racing processes win.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(48), file=draft, flush=True)
            os.link(draft.name, path)
    return path.read_text().strip()
