"""Work in every state, as release 0.1 stored it, opens whole. The folder is never made again.

Its fictional team has three projects: articles, judgments, and judgments whose sentences are not
cut into units. They hold gold, single, double, disputed, sent-back, reviewed, blind, flagged,
skipped, assigned and draft work, a guideline, a retrained model, two releases and a waiting upload.

home.zip also holds the tiny encoder, and expected.json: what release 0.1 answered to each request,
wrote for each export, and predicted with each model folder.
"""

import copy
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from inference import load_parser, load_tagger
from tests.support.lab import Lab, run_together
from tests.support.stored import content_of, differences

STORED = Path(__file__).with_name("workflow_0.1")
EXPECTED = json.loads(zipfile.ZipFile(STORED / "home.zip").read("expected.json"))

pytestmark = pytest.mark.server


def as_corrected(call):
    """What release 0.1 answered, with the right values in place of its wrong ones."""
    reply, path = copy.deepcopy(call["reply"]), call["path"]
    if path == "projects/1/tables/work/":  # item 14 was sent back, and its first round counts
        reply[9]["corrections"] = "3"
    elif path == "projects/1/tables/people/":
        reply[1]["mean_corrections"] = "3.375"
    elif path.endswith("/review/") and "body" not in call:
        del reply["prediction"]  # it was always null, and now lets a reviewer parse again
        reply["is_blind"] = False
        reply["basis"] += "-1" if path == "items/14/review/" else ""
    return reply


def changed_replies(lab):
    """The last requests write: they submit a stored draft, and repeat a stored save."""
    clients = {person: lab.client(token) for person, token in EXPECTED["tokens"].items()}
    for call in EXPECTED["calls"]:
        method, person, path = "POST" if "body" in call else "GET", call["person"], call["path"]
        reply = clients[person].request(method, path, json=call.get("body"))
        if reply.is_success:
            yield from differences(content_of(reply), as_corrected(call), f"{path} for {person}:")
        else:
            yield f"{path} for {person}: {reply.status_code} {reply.text:.300}"


def changed_exports(lab):
    outs = {args: lab.folder / "exports" / args for args in EXPECTED["exports"]}
    commands = [["export_corpus", *args.split(), "--out", str(out)] for args, out in outs.items()]
    run_together(lab.run, commands)
    for args, out in outs.items():
        paths = filter(Path.is_file, out.rglob("[!.]*"))
        files = {path.relative_to(out).as_posix(): path.read_bytes().decode() for path in paths}
        wanted = EXPECTED["exports"][args]
        yield from differences(sorted(files), sorted(wanted), args)
        if "--split" in args:  # nine of its texts are twins, which it dealt apart
            files, wanted = (sorted("".join(one.values()).splitlines()) for one in (files, wanted))
        yield from differences(files, wanted, args)


def check(lab):
    lab.start("web")
    changes = [*changed_exports(lab), *changed_replies(lab)]
    assert not changes, "\n".join([*changes[:40], lab.log("web")])
    with lab.client(EXPECTED["tokens"]["lead"]) as stranger:
        del stranger.headers["Authorization"]
        assert stranger.post("session/", json=EXPECTED["login"]).status_code == 200


@pytest.fixture
def home(tmp_path):
    """The settings that open the stored home."""
    shutil.unpack_archive(STORED / "home.zip", tmp_path)
    return {"WENMAI_HOME": str(tmp_path / "home"), "WENMAI_STORAGE": "", "DATABASE_URL": ""}


def test_the_home_opens_on_sqlite(home, tmp_path):
    with Lab(tmp_path / "lab", **home) as lab:
        check(lab)


def test_the_backup_restores_to_sqlite(tmp_path):
    with Lab(tmp_path) as lab:
        lab.run("restore", STORED / "backup.zip")
        check(lab)


def test_the_backup_restores_to_postgresql(postgres, tmp_path):
    with Lab(tmp_path, DATABASE_URL=postgres.new_database()) as lab:
        lab.run("restore", STORED / "backup.zip")
        check(lab)


def test_the_upgraded_home_moves_to_postgresql_by_a_new_backup(home, postgres, tmp_path):
    with Lab(tmp_path / "lab", DATABASE_URL=postgres.new_database()) as lab:
        lab.run("migrate", **home)
        lab.run("backup", tmp_path / "new.zip", **home)
        lab.run("restore", tmp_path / "new.zip")
        check(lab)


@pytest.mark.parametrize("name", EXPECTED["models"])
def test_a_model_folder_predicts_as_it_did(name, home, tmp_path, monkeypatch):
    monkeypatch.setenv("WENMAI_ENCODER", str(tmp_path / "encoder"))
    monkeypatch.setenv("WENMAI_PRECISION", "fp32")
    folder, wanted = tmp_path / "home" / "files" / "models" / name, EXPECTED["models"][name]
    if "nodes" in wanted:
        found = load_parser(folder).parse(wanted["paragraphs"], title=wanted["title"]).to_dict()
    else:
        taggings = load_tagger(folder).tag_all(wanted["sentences"])
        found = {"units": [tagging.to_dict()["units"] for tagging in taggings]}
    answer = "nodes" if "nodes" in wanted else "units"
    assert list(differences(found[answer], wanted[answer], answer)) == []
