"""What the pictures show, made through the REST API. The texts and the team's work are made up."""

import json
import random
import uuid
from typing import Any

import httpx2

from tests.support.installation import Installation, wait_for
from tests.support.texts import as_record, two_subjects

DEMO_ARTICLES, DEMO_JUDGMENTS = 1, 2  # the projects that a new Wenmai has
FEATURED = "大桥"  # a word of the title of the article that the editor's pictures show
RELATIONS = ("Elaboration", "Background", "Supplement", "Evaluation")
SECONDS_FOR_A_JOB = 900  # the first may download the encoder


def ask(client: httpx2.Client, path: str, body: Any = None, *, method: str = "POST") -> Any:
    reply = client.get(path) if body is None else client.request(method, path, json=body)
    if not reply.is_success:
        raise SystemExit(f"{path} answered {reply.status_code}: {reply.text}")
    return reply.content and reply.json()


def bulletins(count: int) -> bytes:
    """JSON Lines of short articles, with trees that follow a rule which a parser can learn."""
    records = [as_record(two_subjects(seed)) for seed in range(count)]
    for number, record in enumerate(records, 1):
        record["title"] = (
            f"青禾镇简报第{number}期：{record['paragraphs'][0].split('，')[0]}（虚构）"
        )
    return "\n".join(map(json.dumps, records)).encode()


class Scene:
    """Its `ids` are those that the pictures' routes name."""

    def __init__(self, wenmai: Installation) -> None:
        self._wenmai, self._api, self._chance = wenmai, wenmai.api, random.Random(1)
        for project in (DEMO_ARTICLES, DEMO_JUDGMENTS):
            self._wait(project, "predict")
        team = self._work_as_a_team()
        self.ids = {
            "article": self._items(DEMO_ARTICLES, search=FEATURED)[0],
            "judgment": self._items(DEMO_JUDGMENTS)[0],
            "team": team,
            "disputed": self._items(team, search=FEATURED)[0],
            "retrained": self._retrain(),
        }
        ask(self._api, f"projects/{team}/trainings/", {"encoder": "./no-such-encoder"})
        self._wait(team, "train", "failed")  # for the operator's page

    def _work_as_a_team(self) -> int:
        demos = (ask(self._api, f"items/{item}/")["content"] for item in self._items(DEMO_ARTICLES))
        files = {"新闻.jsonl": "\n".join(map(json.dumps, demos)).encode()}
        project = self._import("示例树库（虚构）", files | {"简报.jsonl": bulletins(20)})
        self._wait(project, "predict")
        first, second = (self._join(project, name) for name in "甲乙")
        featured = self._items(project, search=FEATURED)[0]
        ask(self._api, f"projects/{project}/", {"double_percent": 100}, method="PATCH")
        self._submit(second, featured, changes=3, nodes=self._submit(first, featured, changes=0))
        ask(self._api, f"projects/{project}/", {"blind_percent": 25}, method="PATCH")
        items = [item for item in self._items(project) if item != featured]
        for item in items[:16]:
            nodes = self._submit(first, item, changes=self._chance.choice([0, 0, 1, 2]))
            self._submit(second, item, changes=self._chance.choice([0, 0, 0, 1]), nodes=nodes)
        self._submit(first, items[16], changes=0)
        ask(second, f"items/{items[17]}/flags/", {"text": "第二段像是不完整。"})
        return project

    def _retrain(self) -> int:
        project = self._import("虚构新闻树库", {"简报.jsonl": bulletins(100)}, gold=True)
        ask(self._api, f"projects/{project}/trainings/", {})
        self._wait(project, "train")
        return project

    def _import(self, name: str, files: dict[str, bytes], *, gold: bool = False) -> int:
        project: int = ask(self._api, "projects/", {"name": name, "kind": "articles"})["id"]
        form = {"files": [("files", file) for file in files.items()], "data": {"gold": gold}}
        self._api.post(f"projects/{project}/imports/", **form).raise_for_status()
        self._wait(project, "import")
        return project

    def _join(self, project: int, name: str) -> httpx2.Client:
        secret = ask(self._api, f"projects/{project}/invitations/", {"role": "annotator"})["secret"]
        client = httpx2.Client(base_url=self._api.base_url, timeout=60, trust_env=False)
        account = {"username": name, "password": uuid.uuid4().hex}
        session = ask(client, f"join/{secret}/", {"account": account})
        client.headers["X-CSRFToken"] = session["csrf_token"]
        return client

    def _submit(self, person: httpx2.Client, item: int, *, changes: int, nodes: Any = None) -> Any:
        """These nodes, or else the prediction's, with so many of their relations changed."""
        work = ask(person, f"items/{item}/")
        size = len(work["content"]["paragraphs"])
        chain = [
            {"children": [[1, last - 1], [last, last]], "relation": RELATIONS[0], "center": 1}
            for last in range(size, 1, -1)
        ]
        nodes = [dict(node) for node in nodes or work["labels"]["nodes"] or chain]
        for node in [node for node in nodes if len(node["children"]) == 2][:changes]:
            others = [name for name in RELATIONS if name != node["relation"]]
            node.update(relation=self._chance.choice(others), center=1)
        save = {
            "base": work["revision"],
            "request_id": uuid.uuid4().hex,
            "labels": work["labels"] | {"nodes": nodes},
            "prediction": work["prediction"] and work["prediction"]["id"],
            "seconds": round(self._chance.triangular(30, 360, 120)),
            "submit": True,
        }
        ask(person, f"items/{item}/revisions/", save)
        return nodes

    def _items(self, project: int, *, search: str = "") -> list[int]:
        query = f"?search={search}" if search else ""
        return [row["id"] for row in ask(self._api, f"projects/{project}/items/{query}")["results"]]

    def _wait(self, project: int, kind: str, status: str = "succeeded") -> None:
        def ended() -> Any:
            jobs = ask(self._api, f"projects/{project}/jobs/?kind={kind}")["results"]
            return jobs and jobs[0]["finished_at"] and jobs[0]

        job = wait_for(ended, SECONDS_FOR_A_JOB)
        if job["status"] != status:
            raise SystemExit(f"The {kind} job {job['status']}: {job['error']}")
