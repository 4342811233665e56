"""Real Chromium, against `wenmai start` with its workers and the starter model."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.installation import Installation
from tests.support.texts import PLAIN

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def installation(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("wenmai")) as installation:
        installation.start()
        installation.latest_job(1, "predict", "succeeded", seconds=900)  # the encoder's download
        yield installation


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A test fails if its page throws, or asks anything of another host."""
    context = browser.new_context(locale="en-US", viewport={"width": 1366, "height": 800})
    errors, urls = [], []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("request", lambda request: urls.append(request.url))
    yield context.new_page()
    context.close()
    assert errors == []
    assert [url for url in urls if not url.startswith("http://127.0.0.1:")] == []


@pytest.fixture
def item(installation, request):
    """The id of a pre-annotated article, in a project of its own."""
    project = installation.api.post("projects/", json={"name": request.node.name}).json()["id"]
    installation.api.post(f"projects/{project}/imports/", files={"files": ("气象站.txt", PLAIN)})
    installation.latest_job(project, "predict", "succeeded")
    return installation.api.get(f"projects/{project}/items/").json()["results"][0]["id"]
