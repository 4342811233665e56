"""Right trees by keyboard alone. Run with -s to see what they cost."""

import json

import pytest
from playwright.sync_api import expect

from inference.discourse.trees.tree import Node, top_down
from tests.support.files import read
from tests.support.pages import log_in, settle
from tests.support.texts import MCDTB, NODES, PARAGRAPHS, SUBJECTS, needs_mcdtb
from tests.support.typist import Typist

pytestmark = pytest.mark.server


@pytest.fixture
def correct_all(page, installation, add_articles):
    def correct_all(files):
        golds = [top_down(read(name, data)[0].labels.nodes) for name, data in files.items()]
        assert any(len(node.children) > 2 for gold in golds for node in gold)
        items = add_articles(files)
        log_in(page, installation, f"items/{items[0]}")
        typist = Typist(page)
        for item, gold in zip(items, golds, strict=True):
            work = installation.api.get(f"items/{item}/").json()
            expect(page.get_by_role("heading", level=1)).to_have_text(work["title"])
            settle(page)
            typist.correct(work, gold)
            page.wait_for_url(lambda url, item=item: not url.endswith(f"/items/{item}"))
            work = installation.api.get(f"items/{item}/").json()
            assert work["submitted_revision"] == work["revision"]
            assert [Node.from_dict(node) for node in work["labels"]["nodes"]] == gold
            assert work["labels"]["confirmed"] == work["suggestions"]
        paragraphs = sum(gold[0].span[1] for gold in golds)
        print(
            f"\n{len(items)} articles of {paragraphs} paragraphs took {typist.gestures} gestures "
            f"and {typist.keystrokes} keystrokes, moving about and submitting included."
        )

    return correct_all


@needs_mcdtb
@pytest.mark.real_encoder
def test_twenty_real_articles(correct_all):
    correct_all({file.name: file.read_bytes() for file in sorted(MCDTB.glob("dev/*.xml"))[:20]})


def test_two_fictional_articles(correct_all):
    rare = [
        Node(((1, 11), (12, 12)), "Summary", 3),
        Node(((1, 2), (3, 3), (4, 8), (9, 11)), "Sequence", 3),
        Node(((1, 1), (2, 2)), "Joint", 2),
        Node(tuple((n, n) for n in range(4, 9)), "Joint", 3),
        Node(((9, 10), (11, 11)), "Purpose-Behavior", 1),
        Node(((9, 9), (10, 10)), "Progression", 1),
    ]
    reports = [f"{SUBJECTS[n % 5]}，第{n}号。" for n in range(12)]
    correct_all(
        {
            f"{title}.jsonl": json.dumps(
                {"title": title, "paragraphs": texts, "nodes": [n.to_dict() for n in nodes]}
            )
            for title, texts, nodes in (("气象站", PARAGRAPHS, NODES), ("简报", reports, rare))
        }
    )
