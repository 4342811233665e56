"""The shipped model, on the real encoder."""

import subprocess
import sys

from inference import STARTER_PARSER, load_parser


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


def test_the_library_needs_no_django():
    code = (
        "import sys, inference, inference.discourse.evaluation; inference.load_parser();"
        "print(sorted({'django', 'annotate'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
