"""Real Chromium, against `wenmai start` with its workers."""

import shutil
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.pages import join
from tests.support.texts import PLAIN

NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # simulating one takes a core
# A page lives for seconds, in which optimising its scripts costs more than it saves.
BRIEF_PAGES = "--js-flags=--no-maglev --no-turbofan --single-threaded --min-semi-space-size=32"
# The shell is Chromium without its toolbars, which take a second to draw for each person.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
POLICY = "Content Security Policy"

expect.set_options(timeout=60_000)


@pytest.fixture
def installation(request):
    """Tests share it, so each makes a project of its own."""
    is_real = request.node.get_closest_marker("real_encoder")
    return request.getfixturevalue("real_installation" if is_real else "tiny_installation")


@pytest.fixture(scope="session")
def tiny_installation(tmp_path_factory, new_installation, tiny_starters, tiny_news_model):
    starters = tiny_starters | {"WENMAI_STARTER_PARSER": str(tiny_news_model)}
    with new_installation(tmp_path_factory.mktemp("wenmai"), **starters) as installation:
        installation.start()
        installation.latest_job(1, "predict", "succeeded")
        yield installation


@pytest.fixture(scope="session")
def real_installation(tmp_path_factory, new_installation):
    with new_installation(tmp_path_factory.mktemp("wenmai")) as installation:
        installation.start()
        installation.latest_job(1, "predict", "succeeded", seconds=900)  # the encoder's download
        yield installation


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*NO_GPU, BRIEF_PAGES])


@pytest.fixture
def new_page(browser):
    """Opens one more person's browser. No page may throw, break its policy or ask elsewhere."""
    contexts, errors, urls = [], [], []

    def new_page():
        context = browser.new_context(
            locale="en-US", reduced_motion="reduce", viewport={"width": 1366, "height": 800}
        )
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: POLICY in line.text and errors.append(line.text))
        context.on("request", lambda request: urls.append(request.url))
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []
    assert [url for url in urls if not url.startswith("http://127.0.0.1:")] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def add_articles(installation, request):
    """Pre-annotates files in a project of their own, and returns the items' ids."""

    def add(files):
        api = installation.api
        project = api.post("projects/", json={"name": request.node.name}).json()["id"]
        api.post(f"projects/{project}/imports/", files=[("files", file) for file in files.items()])
        installation.latest_job(project, "predict", "succeeded")
        return [row["id"] for row in api.get(f"projects/{project}/items/").json()["results"]]

    return add


@pytest.fixture
def item(add_articles):
    return add_articles({"气象站.txt": PLAIN})[0]


@pytest.fixture
def enlist(installation, new_page):
    """Brings a new annotator into a project, and returns their page."""

    def enlist(project):
        sent = installation.api.post(f"projects/{project}/invitations/", json={"role": "annotator"})
        link = f"{installation.url}join/{sent.json()['secret']}"
        return join(new_page(), link, f"标注{uuid.uuid4().hex[:6]}")

    return enlist
