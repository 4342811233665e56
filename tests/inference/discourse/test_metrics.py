from inference.discourse.metrics import Scores, left_joining, score
from inference.discourse.tree import Node
from tests.support.texts import NODES


def test_the_baseline_against_a_worked_example():
    # It finds 1–5, 1–4 and 1–3, all with Center 1, and only 1–3 is an Elaboration.
    assert score([(left_joining(5), NODES)]) == Scores(75, 75, 25, nodes=4)


def test_lists_count_as_right_branching_and_articles_are_pooled():
    flat = [Node(((1, 1), (2, 2), (3, 3)), "Joint", 3)]
    assert score([(left_joining(3), flat), (flat, flat)]) == Scores(75, 50, 50, nodes=4)
