"""Wenmai's settings, cut off from the installation of whoever runs the tests.

WENMAI_TEST_DATABASE_URL and WENMAI_TEST_BROKER_URL put the tests on PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("WENMAI_") and not name.startswith("WENMAI_TEST_"):
        del os.environ[name]
os.environ["WENMAI_HOME"] = tempfile.mkdtemp(prefix="wenmai-tests-")
os.environ["DATABASE_URL"] = os.environ.get("WENMAI_TEST_DATABASE_URL", "")
os.environ["CELERY_BROKER_URL"] = os.environ.get("WENMAI_TEST_BROKER_URL", "")
atexit.register(shutil.rmtree, os.environ["WENMAI_HOME"], ignore_errors=True)

from annotate.config.settings import *  # noqa: E402, F403
from annotate.config.settings import DATABASES, WENMAI_HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # On disk, because an in-memory database locks differently.
    DATABASES["default"]["TEST"] = {"NAME": WENMAI_HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
