"""A little of everything that a team stores, and all of it as its people can read it back."""

import hashlib
import json
import tempfile
from pathlib import Path

from rest_framework.test import APIClient

from annotate.accounts.services import create_token, create_user
from annotate.corpus.imports import import_files
from annotate.projects.guideline import save_guideline
from annotate.projects.services import configure, create_project
from tests.support import api
from tests.support.files import in_memory
from tests.support.judgments import JUDGMENT, as_line, crime
from tests.support.lab import run_together
from tests.support.texts import LABELS, PARAGRAPHS, PLAIN, RIVAL, as_record, two_subjects

EXPORTS = [("虚构文章", "mcdtb"), ("虚构文章", "jsonl"), ("虚构文书", "bio"), ("虚构文书", "jsonl")]


def work_as_a_team():
    """Returns the lead's API token."""
    articles = create_project("虚构文章", kind="articles")
    judgments = create_project("虚构文书", kind="judgments")
    lead, first, second = clients = [APIClient() for _ in range(3)]
    for client, name in zip(clients, ("lead", "甲", "乙"), strict=True):
        client.user = create_user(name, superuser=client is lead)[0]
        client.force_authenticate(client.user)
        articles.members.create(user=client.user, role="annotator")
    configure(articles, double_percent=100)
    save_guideline(articles, "# 规范\n\n虚构。", by=lead.user)
    described = {
        "title": "𠮷村",
        "paragraphs": PARAGRAPHS,
        "年份": 2031,
        "a": {"长名": 1.5, "b": None},
    }
    api.upload(lead, articles, {"气象站.txt": PLAIN, "一篇.jsonl": json.dumps(described)})
    api.upload(lead, judgments, {"判决.txt": JUDGMENT})
    api.run_jobs()
    for project, records in (
        (articles, [as_record(two_subjects(seed)) for seed in range(3)]),
        (judgments, [as_line(crime(seed)) | {"来源": "虚构", "n": 1} for seed in range(4)]),
    ):
        lines = "\n".join(map(json.dumps, records))
        list(import_files(project, [in_memory("已标.jsonl", lines)], gold=True))

    disputed, agreed = articles.items.order_by("pk")[:2]
    api.save(first, disputed, labels=LABELS | {"lead": "草稿"}, prediction=disputed.prediction_id)
    api.save(first, disputed, base=1, submit=True, seconds=42)
    api.save(second, disputed, labels=RIVAL, submit=True)
    api.approve(lead, disputed)
    for client in (first, second):
        api.save(client, agreed, submit=True)
    api.post(lead, f"items/{judgments.items.earliest('pk').pk}/flags", text="请看第二句。")
    api.finish(lead, api.post(lead, f"projects/{articles.pk}/trainings"))
    api.release(lead, articles, "mcdtb")
    return create_token(lead.user, name="脚本")


def read_everything(get):
    """Each answer of the API by its path, and a checksum of each release."""
    found = {}

    def read(path):
        answer = get(path)
        assert answer.status_code == 200, path
        found[path] = answer.json()
        return found[path]["results"] if "results" in found[path] else found[path]

    for project in read("projects/"):
        base = f"projects/{project['id']}"
        for part in ("guideline", "members", "jobs"):
            read(f"{base}/{part}/")
        for model in read(f"{base}/models/"):
            read(f"models/{model['id']}/")
        for release in read(f"{base}/releases/"):
            download = get(path := f"jobs/{release['job']}/download/")
            data = download.getvalue() if hasattr(download, "getvalue") else download.content
            found[path] = hashlib.sha256(data).hexdigest()
        for item in read(f"{base}/items/"):
            read(f"items/{item['id']}/")
            for revision in read(f"items/{item['id']}/revisions/"):
                read(f"revisions/{revision['id']}/")
    return found


def export_everything(wenmai):
    """Each exported file's text, by its path."""
    with tempfile.TemporaryDirectory() as out:
        options = [(project, "--format", format, "--out", out) for project, format in EXPORTS]
        run_together(wenmai, [("export_corpus", *each) for each in options])
        return {path.name: path.read_text(encoding="utf-8") for path in Path(out).iterdir()}
