"""A changing corpus, as the last state of release 0.1 stored it. The folder is never made again.

Its team and its texts are fictional. The projects, with their items' ids, hold:

1. Articles: masked gold (1); parts and protection from a later import (2) and from an undone one
   (3, 6); twins in train and test (7, 8); written and suggested topic sentences (9, 10); a flag
   (11); a thread (12); a dispute (13); send-backs (14, 15); an approval (16). Also a renamed and
   two merged labels, a relabelling, an audit, a model example and two releases.
2. Judgments: a masked one in three pieces, of which only the first has metadata (17 to 19).
3. The tutor: 甲 and 戊 passed, and 甲 had hidden checks. 乙 scored once and skipped the rest, 丙
   has a low score, a skip and a draft, and 丁 was let in.
4. Clauses (31 to 33).
5. An article of 151 paragraphs (34).
6. A model of the `paper` recipe (35).

home.zip also holds expected.json: what that release answered to each request.
"""

import copy
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.lab import Lab
from tests.support.stored import content_of, differences

STORED = Path(__file__).with_name("consistency_0.1")
EXPECTED = json.loads(zipfile.ZipFile(STORED / "home.zip").read("expected.json"))

pytestmark = pytest.mark.server


@pytest.fixture(scope="module", params=["home on SQLite", "backup on PostgreSQL"])
def clients(request, tmp_path_factory):
    """Each person's, to the upgraded server."""
    folder, is_home = tmp_path_factory.mktemp("stored"), request.param.startswith("home")
    if is_home:
        shutil.unpack_archive(STORED / "home.zip", folder)
        settings = {"WENMAI_HOME": str(folder / "home"), "WENMAI_STORAGE": ""}
    else:
        settings = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
    with Lab(folder / "lab", **settings) as lab:
        if not is_home:
            lab.run("restore", STORED / "backup.zip")
        lab.start("web")
        yield {person: lab.client(token) for person, token in EXPECTED["tokens"].items()}
        print(lab.log("web"))


def as_corrected(call):
    """What release 0.1 answered, with the right values in place of its wrong ones."""
    reply = copy.deepcopy(call["reply"])
    if call["path"] == "projects/1/audit/":
        # The model is not heard on dev and test, and a finding must propose something.
        heard = [one for one in reply["findings"] if one["hit"]["item"] not in (2, 8)]
        proposing = [one for one in heard if one["proposed"] != one["hit"]["label"]]
        reply = {"count": 5, "findings": proposing, "kept": 1}
    elif call["path"] == "projects/1/items/":  # the lease on item 12 has run out since
        reply["results"][9]["holders"] = []
    elif call["path"] == "projects/":  # there are more formats
        for project in reply:
            formats = project["formats"]
            formats[:] = (
                ["jsonl", "csv", "brat", *formats[1:]]
                if "bio" in formats
                else [*formats[:-1], "disrpt", "jsonl"]
            )
    return reply


def test_each_request_is_answered_as_it_was(clients):
    changes = []
    for call in EXPECTED["calls"]:
        method, person, path = "POST" if "body" in call else "GET", call["person"], call["path"]
        reply = clients[person].request(method, path, json=call.get("body"))
        if reply.is_success:
            changes += differences(content_of(reply), as_corrected(call), f"{path} for {person}:")
        else:
            changes.append(f"{path} for {person}: {reply.status_code} {reply.text:.300}")
    assert not changes, "\n".join(changes[:40])


def test_every_piece_of_the_long_judgment_has_its_metadata(clients):
    rows = clients["lead"].get("projects/2/items/").json()["results"]
    pieces = {row["id"]: row["metadata"] for row in rows if row["is_piece"]}
    assert pieces[17]
    assert pieces == dict.fromkeys((17, 18, 19), pieces[17])
