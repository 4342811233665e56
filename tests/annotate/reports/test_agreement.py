import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, confusion_matrix, f1_score

from annotate.projects.agreement import Cell, count_changes, measure, tally
from annotate.projects.kinds import get_kind
from inference.discourse.trees.metrics import score
from inference.discourse.trees.tree import Node
from tests.support.texts import LABELS, NODES, RIVAL, RIVAL_NODES

facts = get_kind("articles").facts


def test_two_trees_worked_by_hand():
    """Of four nodes each they share 1–5, 1–4 and 1–3, all Center 1, and two of their relations.

    By chance, Background and Elaboration each agree 1/9 of the time: (2/3 - 2/9) / (1 - 2/9).
    """
    found = measure([tally(facts(LABELS), facts(RIVAL))])
    assert found.scores == {"span": 75, "nuclearity": 75, "relation": 50}
    assert found.kappas == {"nuclearity": None, "relation": pytest.approx(4 / 7)}
    assert Cell("Evaluation", "Supplement", 1) in found.confusion["relation"]
    assert count_changes(facts(LABELS), facts(RIVAL)) == 2
    mcdtb = score([(NODES, RIVAL_NODES)])
    assert (mcdtb.span, mcdtb.nuclearity, mcdtb.relation) == (75, 75, 50)


def test_a_list_counts_as_its_binary_nodes():
    flat = [Node(((1, 1), (2, 2), (3, 3)), "Joint", 3)]
    left = [Node(((1, 2), (3, 3)), "Joint", 3), Node(((1, 1), (2, 2)), "Joint", 3)]
    trees = [facts({"nodes": [node.to_dict() for node in nodes]}) for nodes in (flat, left)]
    assert measure([tally(*trees)]).scores["span"] == 50


def test_nothing_to_compare_gives_no_figure():
    assert measure([]).scores == measure([tally({}, {})]).scores == {}


heads = st.dictionaries(st.integers(0, 5), st.sampled_from("abc"), min_size=4)


@pytest.mark.filterwarnings("ignore")  # scikit-learn's, where kappa is undefined
@given(st.lists(st.tuples(heads, heads), min_size=1, max_size=4))
def test_the_figures_are_those_of_scikit_learn(items):
    def as_facts(one):
        return {(span,): {"pattern": label} for span, label in one.items()}

    found = measure(tally(as_facts(first), as_facts(second)) for first, second in items)
    places = [(first.get(span), second.get(span)) for first, second in items for span in range(6)]
    marked = [[label is not None for label in side] for side in zip(*places, strict=True)]
    labels = list(zip(*filter(all, places), strict=True))
    assert found.scores["span"] == pytest.approx(100 * f1_score(*marked))
    kappa = found.kappas["pattern"]
    assert (float("nan") if kappa is None else kappa) == pytest.approx(
        cohen_kappa_score(*labels), nan_ok=True
    )
    counts = {(cell.first, cell.second): cell.count for cell in found.confusion["pattern"]}
    matrix = [[counts.get((a, b), 0) for b in "abc"] for a in "abc"]
    assert matrix == confusion_matrix(*labels, labels=list("abc")).tolist()
