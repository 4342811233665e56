import json

import pytest
from rest_framework.test import APIClient

from tests.support.lab import Lab
from tests.support.saving import Saver
from tests.support.team import export_everything, read_everything, work_as_a_team
from tests.support.texts import PARAGRAPHS

pytestmark = [pytest.mark.server, pytest.mark.django_db(transaction=True)]


def test_a_team_moves_to_postgresql_and_back_while_it_works(tmp_path, postgres, wenmai, settings):
    secret = str(settings.SECRET_KEY)
    token = work_as_a_team()
    client = APIClient(headers={"Authorization": f"Bearer {token}"})
    history = read_everything(lambda path: client.get(f"/api/{path}"))
    exports = export_everything(wenmai)
    wenmai("backup", tmp_path / "first.zip")

    def serve(lab, backup):
        assert "restored" in lab.run("restore", backup)
        lab.start("web")
        return lab.client(token)

    with Lab(tmp_path / "lab", DATABASE_URL=postgres.new_database()) as lab:
        api = serve(lab, tmp_path / "first.zip")
        assert read_everything(api.get) == history
        assert export_everything(lab.run) == exports

        # New rows follow on from the restored ones, and saving goes on beside a backup.
        (tmp_path / "new.jsonl").write_text(json.dumps({"title": "新", "paragraphs": PARAGRAPHS}))
        lab.run("import_corpus", "虚构文章", tmp_path / "new.jsonl", "--kind", "articles")
        [project] = [one["id"] for one in history["projects/"] if one["kind"] == "articles"]
        [item] = api.get(f"projects/{project}/items/", params={"search": "new"}).json()["results"]
        with Saver(api, item["id"]) as saver:
            before = list(saver.acknowledged)
            lab.run("backup", tmp_path / "second.zip")
        assert saver.unanswered == 0

    with Lab(tmp_path / "laptop") as laptop:
        kept = saver.stored(serve(laptop, tmp_path / "second.zip"))
    assert (tmp_path / "laptop" / "web" / "home" / "secret-key").read_text().strip() == secret
    assert len(kept) >= len(before)
    assert kept == saver.acknowledged[: len(kept)]
