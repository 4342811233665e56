"""A project, its article and its cast: an admin, a reviewer, two annotators and an outsider."""

import io
import json

import pytest
from django.core.cache import cache
from django.core.management import call_command
from rest_framework.test import APIClient

from annotate.accounts.models import User
from annotate.corpus.imports import import_files
from annotate.projects.services import configure, create_project
from tests.support.api import save
from tests.support.files import in_memory
from tests.support.texts import PARAGRAPHS, PLAIN, RIVAL, as_record, two_subjects


@pytest.fixture(autouse=True)
def _own_storage(settings, monkeypatch, tmp_path, tiny_starters):
    settings.MEDIA_ROOT = tmp_path / "storage"
    for name, folder in tiny_starters.items():
        monkeypatch.setenv(name, folder)
    cache.clear()


@pytest.fixture
def project(db):
    return create_project("虚构语料", kind="articles")


@pytest.fixture
def item(project):
    list(import_files(project, [in_memory("气象站.txt", PLAIN)], gold=False))
    return project.items.get()


@pytest.fixture
def join(project):
    """Makes a person, and returns their logged-in API client."""

    def join(name, role=None, **fields):
        client = APIClient()
        client.user = User.objects.create_user(name, password="fictional password", **fields)
        client.force_login(client.user)
        if role:
            project.members.create(user=client.user, role=role)
        return client

    return join


@pytest.fixture
def admin(join):
    return join("admin", "admin")


@pytest.fixture
def reviewer(join):
    return join("reviewer", "reviewer")


@pytest.fixture
def annotator(join):
    return join("annotator", "annotator")


@pytest.fixture
def colleague(join):
    return join("colleague", "annotator")


@pytest.fixture
def outsider(join):
    return join("outsider")


@pytest.fixture
def treebank(tmp_path):
    """A file of twelve articles with their trees."""
    lines = [json.dumps(as_record(two_subjects(seed))) + "\n" for seed in range(200, 212)]
    (tmp_path / "treebank.jsonl").write_text("".join(lines))
    return tmp_path / "treebank.jsonl"


@pytest.fixture
def add_items(project):
    """Imports so many five-paragraph articles, and returns them."""

    def add(count):
        lines = [json.dumps({"title": f"第{n}篇", "paragraphs": PARAGRAPHS}) for n in range(count)]
        list(import_files(project, [in_memory("多篇.jsonl", "\n".join(lines))], gold=False))
        return list(project.items.order_by("pk"))

    return add


@pytest.fixture
def disputed(project, item, annotator, colleague):
    """The article, with LABELS from the annotator and RIVAL from the colleague."""
    configure(project, double_percent=100)
    save(annotator, item, submit=True)
    save(colleague, item, labels=RIVAL, submit=True)
    return item


@pytest.fixture
def wenmai():
    """Runs a command in this process, and returns its standard output."""

    def run(*args):
        call_command(*map(str, args), stdout=(out := io.StringIO()))
        return out.getvalue()

    return run
