"""What each release stored must open whole in this one. The folders are never made again.

Each holds a home and a backup of one fictional team, its tiny encoder, and what it could read.
"""

import json
import shutil
from pathlib import Path

import pytest

from inference import load_parser, load_tagger
from tests.support.lab import Lab
from tests.support.team import export_everything, read_everything

RELEASES = sorted(Path(__file__).parent.glob("stored_*"))

pytestmark = pytest.mark.server


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    shutil.unpack_archive(request.param / "home.zip", tmp_path)
    return request.param


@pytest.fixture
def expected(release, tmp_path):
    return json.loads((tmp_path / "expected.json").read_bytes())


def like(found, wanted):
    """What was found, less the keys that have been added since."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: like(found[key], wanted[key]) for key in wanted}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(like, found, wanted))
    return found


@pytest.mark.parametrize("is_restored", [False, True], ids=["home", "backup"])
def test_the_history_and_the_exports_are_as_they_were(release, expected, tmp_path, is_restored):
    own = {} if is_restored else {"WENMAI_HOME": str(tmp_path / "home"), "WENMAI_STORAGE": ""}
    with Lab(tmp_path / "lab", **own) as lab:
        if is_restored:
            lab.run("restore", release / "backup.zip")
        lab.start("web")
        answers = read_everything(lab.client(expected["token"]).get)
        assert like(answers, expected["answers"]) == expected["answers"]
        assert export_everything(lab.run) == expected["exports"]


def test_the_model_folders_predict_as_they_did(expected, tmp_path, monkeypatch):
    monkeypatch.setenv("WENMAI_ENCODER", str(tmp_path / "encoder"))
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    trees, heads = [], []
    article, _, judgment = (expected["answers"][f"items/{number}/"] for number in (1, 2, 3))
    for folder in (tmp_path / "home" / "files" / "models").iterdir():
        if json.loads((folder / "config.json").read_bytes())["kind"] == "parser":
            content = article["content"]
            parse = load_parser(folder).parse(content["paragraphs"], title=content["title"])
            trees.append([node["children"] for node in parse.to_dict()["nodes"]])
        else:
            texts = [sentence["text"] for sentence in judgment["content"]["sentences"]]
            taggings = load_tagger(folder).tag_all(texts)
            heads = [[unit["head"] for unit in one.to_dict()["units"]] for one in taggings]
    assert len(trees) == 2
    assert [node["children"] for node in article["prediction"]["result"]["nodes"]] in trees
    sentences = judgment["prediction"]["result"]["sentences"]
    assert heads == [[unit["head"] for unit in row["split"]["units"]] for row in sentences]
