import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.support.files import read
from tests.support.texts import PARAGRAPHS, PLAIN, XML


@pytest.fixture
def inputs(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "甲.txt").write_text(PLAIN, encoding="gbk")
    (folder / "乙.xml").write_text(XML.replace('"Joint"', '"broken"'), encoding="utf-8")
    return folder


def test_it_needs_no_set_up_and_prints_only_results(inputs, tiny_model, tmp_path):
    (inputs / "空.txt").touch()
    done = subprocess.run(
        [sys.executable, "-m", "annotate", "parse", inputs, "--model", tiny_model],
        env=os.environ | {"WENMAI_HOME": str(tmp_path / "home"), "PYTHONIOENCODING": "gbk"},
        capture_output=True,
    )
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["source"], second["source"]) == ("乙.xml", "甲.txt")
    assert first["nodes"] == second["nodes"]
    assert done.returncode == 1
    assert "空.txt: The file is empty." in done.stderr.decode("gbk")
    assert not list((tmp_path / "home").iterdir())


def test_the_strategy_picks_the_module(wenmai, inputs, tiny_model):
    line = wenmai("parse", inputs / "甲.txt", "--model", tiny_model, "--strategy", "combine")
    assert [step["action"] for step in json.loads(line)["trace"]] == ["combine"] * 3


def test_mcdtb_files_keep_their_stems_and_spare_the_inputs(wenmai, inputs, tiny_model, tmp_path):
    command = ["parse", inputs, "--model", tiny_model, "--format", "mcdtb", "--out"]
    wenmai(*command, tmp_path / "out")
    for name in ("甲.xml", "乙.xml"):
        [article] = read(name, (tmp_path / "out" / name).read_bytes())
        assert (article.paragraphs, article.labels.nodes[0].span) == (PARAGRAPHS, (1, 5))
    with pytest.raises(CommandError, match="is one of the inputs"):
        wenmai(*command, inputs)


def test_it_says_what_it_left_out(inputs, tiny_model):
    (inputs / "甲.txt").write_text(f"{PLAIN}\n责任编辑：某某", encoding="utf-8")
    out, err = io.StringIO(), io.StringIO()
    call_command("parse", inputs / "甲.txt", "--model", tiny_model, stdout=out, stderr=err)
    assert json.loads(out.getvalue())["paragraphs"] == PARAGRAPHS
    assert "was left out (places: 1;" in err.getvalue()
