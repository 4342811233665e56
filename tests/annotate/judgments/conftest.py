import json

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.services import create_project
from tests.support.api import run_jobs
from tests.support.files import in_memory
from tests.support.judgments import JUDGMENT, as_line, crime


@pytest.fixture
def project(db):
    return create_project("虚构文书", kind="judgments")


@pytest.fixture
def item(project):
    list(import_files(project, [in_memory("抢劫案.txt", JUDGMENT)], gold=False))
    run_jobs()
    return project.items.get()


@pytest.fixture
def corpus(tmp_path):
    """A file of 24 labelled sentences from six documents."""
    lines = [
        json.dumps(as_line(crime(seed)), ensure_ascii=False) + "\n" for seed in range(200, 224)
    ]
    (tmp_path / "corpus.jsonl").write_text("".join(lines), encoding="utf-8")
    return tmp_path / "corpus.jsonl"
