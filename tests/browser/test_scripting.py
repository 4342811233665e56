"""What docs/scripting.md offers: its example and the API's reference."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.models import tree_lines
from tests.support.pages import button, log_in

pytestmark = pytest.mark.server

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "one_round.py"


def test_the_example_imports_retrains_and_downloads_a_release(installation, tmp_path):
    api, corpus, out = installation.api, tmp_path / "树.jsonl", tmp_path / "release.zip"
    project = api.post("projects/", json={"name": "虚构脚本"}).json()["id"]
    corpus.write_text(tree_lines(range(12)))

    def run(token):
        command = [sys.executable, EXAMPLE, installation.url, str(project), corpus, out]
        env = os.environ | {"WENMAI_TOKEN": token, "no_proxy": "127.0.0.1"}
        return subprocess.run(command, env=env, capture_output=True, text=True)

    assert "imports: 401" in run("wrong").stderr
    done = run(api.post("tokens/", json={"name": "脚本"}).json()["secret"])
    assert (done.returncode, done.stderr) == (0, "")
    assert len(api.get(f"projects/{project}/models/").json()) == 2
    assert zipfile.ZipFile(out).read("articles.jsonl").count(b"\n") == 12


def test_the_reference_can_be_browsed_and_tried(installation, page):
    """The `page` fixture fails on a request to elsewhere, and on a breach of the policy."""
    answer = page.goto(f"{installation.url}api/docs/#/projects/projects_exports_create")
    assert "script-src 'self';" in answer.headers["content-security-policy"]
    expect(page.get_by_text('"labels_only"')).to_be_visible()
    expect(button(page, "Try it out")).to_have_count(0)
    log_in(page, installation)
    page.goto(f"{installation.url}api/docs/#/projects/projects_list")
    button(page, "Try it out").click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"licence"')
