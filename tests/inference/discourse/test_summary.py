import pytest

from inference.discourse.trees.summary import abstract, lead, topic_sentence
from inference.discourse.trees.tree import Node
from inference.schemes import MCDTB
from tests.support.texts import NODES


@pytest.mark.parametrize(
    ("paragraph", "topic"),
    [
        ("桥通车了。大家都来看。", "桥通车了。"),
        ("他说：“快走。别等。”随后离开。", "他说：“快走。别等。”"),
        ("《你好！春天》出版了。共三册。", "《你好！春天》出版了。"),
        ("没有句号（完）", "没有句号"),
    ],
)
def test_the_topic_sentence_is_the_first(paragraph, topic):
    assert topic_sentence(paragraph) == topic


def test_lead_and_abstract_follow_the_nuclei():
    assert (lead("甲乙丙丁戊", NODES), abstract("甲乙丙丁戊", NODES, scheme=MCDTB)) == (
        "甲",
        "甲乙丙",
    )
    summed_up = [Node(((1, 4), (5, 5)), "Summary", 2), *NODES[1:]]
    assert (lead("甲乙丙丁戊", summed_up), abstract("甲乙丙丁戊", summed_up, scheme=MCDTB)) == (
        "戊",
        "戊",
    )


def test_a_tree_may_be_as_deep_as_it_is_long():
    topics = [f"{number}。" for number in range(1, 1001)]
    left = [Node(((1, last - 1), (last, last)), "Elaboration", 1) for last in range(2, 1001)]
    right = [Node(((first, first), (first + 1, 1000)), "Summary", 2) for first in range(1, 1000)]
    assert (lead(topics, left), abstract(topics, left, scheme=MCDTB)) == ("1。", "".join(topics))
    assert (lead(topics, right), abstract(topics, right, scheme=MCDTB)) == ("1000。", "1000。")
