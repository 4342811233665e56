"""The catalogues hold every message of the source, and no other."""

import ast
import pickle
import re
from string import Formatter

import polib
import pytest

from annotate import messages as web
from inference import messages as library
from inference.errors import Message, TreeError

TRANSLATORS = pytest.mark.parametrize("tr", [web.tr, library.tr], ids=["annotate", "inference"])


def calls(tr):
    for path in tr.catalogue.parents[3].rglob("*.py"):
        if "migrations" not in path.parts:
            nodes = ast.walk(ast.parse(path.read_bytes()))
            yield from ((path, node) for node in nodes if isinstance(node, ast.Call))


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@TRANSLATORS
def test_every_message_is_translated_and_gets_its_values(tr):
    catalogue = {one.msgid: one for one in polib.pofile(tr.catalogue)}
    used = set()
    for path, call in calls(tr):
        if ast.unparse(call.func) == "tr":
            template, place = ast.literal_eval(call.args[0]), f"{path}:{call.lineno}"
            assert template in catalogue, f"{place}: run make messages"
            assert catalogue[template].translated(), place
            given = {one.arg for one in call.keywords}
            assert fields(catalogue[template].msgstr) <= fields(template) == given, place
            used.add(template)
    assert used == set(catalogue)


@TRANSLATORS
def test_no_chinese_message_stands_in_the_source(tr):
    inline = [
        f"{path}:{call.lineno}"
        for path, call in calls(tr)
        if re.search(r"(Error|Message|\.at)$", ast.unparse(call.func))
        for one in (*call.args[1:], *(keyword.value for keyword in call.keywords))
        if isinstance(one, ast.Constant | ast.JoinedStr) and re.search("[一-鿿]", ast.unparse(one))
    ]
    assert inline == []


def test_values_stay_text_and_a_message_among_them_is_translated():
    template = "There is already a project named “{name}”."
    assert web.tr(template, name="{name.__class__}")["zh"] == "已有名为“{name.__class__}”的项目。"
    assert web.tr(template, name=Message(en="mine", zh="我的")) == {
        "en": "There is already a project named “mine”.",
        "zh": "已有名为“我的”的项目。",
    }


def test_an_error_takes_its_place_in_both_languages_and_can_be_pickled():
    error = TreeError(Message(en="Broken.", zh="已损坏。")).at(Message(en="Line 1", zh="第 1 行"))
    assert error.message == {"en": "Line 1: Broken.", "zh": "第 1 行：已损坏。"}
    assert pickle.loads(pickle.dumps(error)).message == error.message
