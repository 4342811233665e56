"""Taking up a starter: at a project's start, later on, or in place of an earlier design."""

import json
import shutil
from pathlib import Path

import pytest

from annotate.corpus.imports import import_files
from annotate.projects.services import create_project
from inference import load_parser
from inference.errors import WenmaiError
from tests.support.api import post, run_jobs, work
from tests.support.files import as_upload, in_memory
from tests.support.models import active, add_trees, retrain, tree_lines
from tests.support.texts import PLAIN

pytestmark = pytest.mark.django_db

FORMAT_3 = Path(__file__).parents[2] / "inference" / "format_3"


@pytest.fixture
def earlier(tiny_encoder, tmp_path):
    """A parser of format 3, on an encoder that today's tiny starter shares."""
    folder = shutil.copytree(FORMAT_3 / "fast", tmp_path / "earlier")
    header = json.loads((folder / "config.json").read_bytes())
    header["settings"]["encoder"] = str(tiny_encoder)
    (folder / "config.json").write_text(json.dumps(header))
    return folder


@pytest.fixture
def old_project(earlier, monkeypatch):
    with monkeypatch.context() as then:
        then.setenv("WENMAI_STARTER_PARSER", str(earlier))
        return create_project("旧项目", kind="articles")


@pytest.fixture
def owner(join):
    return join("owner", is_superuser=True)


def offered(client, project):
    found = client.get(f"/api/projects/{project.pk}/starters/").json()
    return [(one["name"], one["is_newer"]) for one in found]


def test_a_project_on_an_earlier_starter_is_offered_todays_with_a_comparison(old_project, owner):
    add_trees(old_project, range(100, 122))
    add_trees(old_project, [130], split="test")
    assert offered(owner, old_project) == [("", True), ("paper", False)]
    first, again = (post(owner, f"projects/{old_project.pk}/starters", name="") for _ in range(2))
    assert first.json()["id"] == again.json()["id"]
    assert old_project.jobs.filter(kind="compare").count() == 1
    run_jobs()
    version = owner.get(f"/api/models/{first.json()['id']}/").json()
    scores = version["comparison"]
    assert (version["origin"], scores["against"], scores["documents"]) == ("starter", 1, 22)
    assert scores["verdict"] != "too_few"
    assert (active(old_project), offered(owner, old_project)) == (1, [("paper", False)])


def test_retraining_an_earlier_version_starts_from_todays_starter(old_project, owner):
    add_trees(old_project, [100])
    version, _ = retrain(owner, old_project, epochs=1)
    assert (version["number"], version["parent_number"]) == (3, 2)
    assert old_project.model_versions.get(number=2).origin == "starter"
    assert version["comparison"]["against"] == 1


def test_the_command_says_what_it_starts_from_in_place_of_an_earlier_parent(
    wenmai, earlier, tmp_path, capsys
):
    (trees := tmp_path / "树.jsonl").write_text(tree_lines([1, 2]))
    wenmai("train", trees, "--parent", earlier, "--epochs", 1, "--out", tmp_path / "out")
    assert "of an earlier design" in capsys.readouterr().err
    assert len(load_parser(tmp_path / "out").trained_on) == 2


def test_bd_pn_is_a_starter_for_paragraphs_alone(project, owner):
    own = create_project("指针", kind="articles", starter="paper")
    list(import_files(own, [in_memory("气象站.txt", PLAIN)], gold=False))
    run_jobs()
    assert own.model_versions.get().recipe == "paper"
    assert work(owner, own.items.get())["prediction"]["result"]["trace"]
    with pytest.raises(WenmaiError, match="has no starter “paper”"):
        create_project("小句", kind="articles", starter="paper", unit="clause")
    add_trees(project, [100])
    version, _ = retrain(owner, project, recipe="paper", epochs=1)
    assert project.model_versions.get(number=version["parent_number"]).starter == "paper"


@pytest.mark.parametrize(
    "made",
    [
        {"kind": "articles"},
        {"kind": "articles", "starter": "paper"},
        {"kind": "articles", "unit": "clause"},
        {"kind": "articles", "unit": "sentence"},
        {"kind": "judgments"},
        {"kind": "judgments", "starter": "general"},
    ],
)
def test_every_shipped_starter_can_be_downloaded_and_uploaded_again(made, join, monkeypatch):
    for name in ("PARSER", "PAPER_PARSER", "CLAUSE_PARSER", "TAGGER"):
        monkeypatch.delenv(f"WENMAI_STARTER_{name}")
    source, target = create_project("甲", **made), create_project("乙", has_starter=False, **made)
    lead = join("lead")
    for own in (source, target):
        own.members.create(user=lead.user, role="admin")
    download = lead.get(f"/api/models/{source.model_versions.get().pk}/download/")
    file = as_upload("模型.zip", b"".join(download.streaming_content))
    answer = lead.post(f"/api/projects/{target.pk}/models/", {"file": file})
    assert answer.status_code == 201, answer.json()
    assert target.model_versions.get().folder == source.model_versions.get().folder
