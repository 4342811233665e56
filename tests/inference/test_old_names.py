import subprocess
import sys
from importlib import import_module

import pytest

from inference.compat import MOVED


@pytest.mark.parametrize("old", MOVED)
def test_an_old_module_is_the_new_one(old):
    assert import_module(old) is import_module(MOVED[old])


def test_every_form_of_import_finds_the_old_names(tiny_parser):
    import inference.discourse.parsing
    from inference.discourse.heads import Head
    from inference.discourse.parser import Parser

    from inference.discourse import training

    assert isinstance(tiny_parser, inference.discourse.parsing.ArticleParser)
    assert type(tiny_parser) is Parser
    assert type(tiny_parser.network.members[0].structure) is Head
    assert training.count_nodes([]) == 0


def test_what_the_web_process_imports_needs_no_torch():
    code = """
import sys, inference.inspection, inference.discourse.building, inference.predicate.units
from inference.discourse.relations import RELATIONS
assert RELATIONS["Joint"] == ("Coordination", "并列", 3, True)
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
