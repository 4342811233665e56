"""The shipped models, on the real encoder."""

import subprocess
import sys

import pytest

from inference import STARTER_PARSER, load_parser, load_tagger


def test_all_starter_files_are_under_20_mb():
    assert sum(file.stat().st_size for file in STARTER_PARSER.parent.rglob("*")) < 20e6


def test_it_finds_that_the_body_elaborates_the_lead():
    paragraphs = [  # fictional
        "青禾镇今年的农业和交通建设都取得了明显进展。",
        "农业方面，全镇茶叶产量达到八百吨，茶农收入比去年增长两成。",
        "茶叶产量增长较快的是云岭村，该村茶农今年新种茶树三百亩。",
        "交通方面，全镇新修公路四十公里，十二个村庄全部通了公路。",
        "新修的公路中最长的是环山公路，这条公路全长十八公里。",
    ]
    nodes = load_parser().parse(paragraphs, title="青禾镇农业交通齐发展").nodes
    assert nodes[0].children == ((1, 1), (2, 5))
    assert [(node.relation, node.center) for node in nodes[:2]] == [
        ("Elaboration", 1),
        ("Joint", 3),
    ]


@pytest.mark.parametrize(
    ("text", "heads"),
    [  # fictional
        ("𠮷某持刀抢劫", ["抢劫"]),
        ("被告人  张某盗窃", ["盗窃"]),
        ("2031年3月7日17:30，😀某在KTV包厢内盗走iPhone 15手机一部。", ["盗走"]),
        ("案发后，张某主动投案，并退还人民币3，000元。", ["投案", "退还"]),
    ],
)
def test_heads_keep_their_offsets_where_a_token_is_not_one_character(text, heads):
    assert [text[slice(*unit.head)] for unit in load_tagger().tag(text).units] == heads


@pytest.mark.parametrize(
    ("text", "head", "pattern"),
    [  # fictional
        ("张某盗窃手机。", "盗窃", "single"),
        ("王某跌跌撞撞。", "跌跌撞撞", "reduplicated"),
        ("他看了看周围。", "看了看", "reduplicated"),
        ("张某被抓获归案。", "抓获归案", "coordinated"),
        ("张某盗走手机。", "盗走", "modified"),
        ("张某对此供认不讳。", "供认不讳", "special"),
    ],
)
def test_it_names_each_of_the_five_patterns(text, head, pattern):
    [unit] = load_tagger().tag(text).units
    assert (text[slice(*unit.head)], unit.pattern) == (head, pattern)


def test_it_says_who_did_what_to_whom_and_carries_the_agent():
    text = "2031年3月7日，被告人张某在青禾镇盗走手机一部，后逃离现场。"  # fictional
    first, second = (
        [(one.role, text[slice(*one.span)]) for one in unit.arguments]
        for unit in load_tagger().tag(text).units
    )
    assert first == [
        ("time", "2031年3月7日"),
        ("agent", "被告人张某"),
        ("place", "青禾镇"),
        ("patient", "手机一部"),
    ]
    assert second == [("agent", "被告人张某"), ("place", "现场")]


def test_the_starter_for_general_text_finds_a_sentences_root():
    text = "由于连日下雨，青禾镇的农民推迟了春茶的采摘。"  # fictional
    [unit] = load_tagger("general").tag(text, split=False).units
    assert text[slice(*unit.head)] == "推迟"


def test_the_library_needs_no_django():
    code = (
        "import sys, inference, inference.discourse.trees.folds, inference.predicate.evaluation;"
        "inference.load_parser(); inference.load_tagger();"
        "print(sorted({'django', 'annotate'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
