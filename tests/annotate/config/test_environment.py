import os
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from annotate.config import environment
from tests.support.installation import WENMAI


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DATABASE_URL", "mysql://wenmai:hunter2@host/wenmai", environment.database),
        ("DATABASE_URL", "postgres://wenmai:hunter2/3@host/wenmai", environment.database),
        ("DATABASE_URL", "host/wenmai", environment.database),
        ("WENMAI_URL", "wenmai.example.org", lambda _: environment.public_url()),
        ("WENMAI_URL", "https://example.org/wenmai", lambda _: environment.public_url()),
        ("WENMAI_STORAGE", "gs://bucket", lambda _: environment.storage()),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(
    monkeypatch, tmp_path, name, value, read
):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"{name} .* like") as raised:
        read(tmp_path)
    assert "hunter2" not in str(raised.value)


def test_a_command_says_so_without_a_traceback():
    env = os.environ | {"WENMAI_PROXIES": "one"}
    ended = subprocess.run([WENMAI, "start"], env=env, capture_output=True, text=True, timeout=60)
    assert ended.returncode == os.EX_CONFIG
    assert ended.stderr == "WENMAI_PROXIES is “one”. Set it to a whole number from 0.\n"
