"""What is committed, built from its git address as pip would, and run away from the checkout."""

import json
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx2
import pytest

from tests.support.installation import Installation
from tests.support.texts import PLAIN

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.server


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_wheel_has_the_frontend_and_the_starter_models(tmp_path):
    pip, own = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "venv"
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, f"git+{ROOT.as_uri()}"], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", own], check=True)
    install = ["--python", own / "bin" / "python", "install", "--no-deps", *tmp_path.glob("*.whl")]
    subprocess.run([*pip, *install], check=True)
    # It borrows the dependencies. The hook that leads to the checkout is not run that way.
    [packages] = own.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = [own / "bin" / "python", "-c", "import annotate; print(annotate.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(own))

    with Installation(tmp_path, command=own / "bin" / "wenmai") as installed:
        (tmp_path / "a.txt").write_text(PLAIN, encoding="utf-8")
        parse = [installed.command, "parse", "a.txt"]
        parsed = json.loads(subprocess.check_output(parse, cwd=tmp_path, env=installed.env))
        assert parsed["nodes"][0]["children"][-1][1] == 5

        installed.start()
        browser = httpx2.Client(base_url=installed.url, trust_env=False, timeout=60)
        script = re.search(r'src="(/assets/[^"]+)"', browser.get("").text).group(1)
        assert "预标注" in browser.get(script).text
        assert [len(installed.api.get(f"projects/{n}/models/").json()) for n in (1, 2)] == [1, 1]
