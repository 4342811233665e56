import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.discourse.trees.tree import Node, binarise, check_size, flatten, validate
from inference.errors import TreeError, WenmaiError
from inference.schemes import MCDTB
from tests.support.trees import trees

any_tree = st.integers(2, 9).flatmap(trees)


def node(*children, relation="Joint", center=3):
    return Node(children, relation, center)


@given(any_tree)
def test_a_tree_and_its_binary_form_are_valid(nodes):
    size = nodes[0].span[1]
    validate(nodes, size, scheme=MCDTB)
    validate(binarise(nodes), size, scheme=MCDTB)
    assert len(binarise(nodes)) == size - 1


@given(any_tree)
def test_flattening_undoes_binarising(nodes):
    assert flatten(binarise(nodes), keep={node.span for node in nodes}, scheme=MCDTB) == nodes


def test_only_a_chain_of_one_list_relation_is_flattened():
    chain = [node((1, 1), (2, 4)), node((2, 2), (3, 4)), node((3, 3), (4, 4), relation="Sequence")]
    assert flatten(chain, scheme=MCDTB) == [node((1, 1), (2, 2), (3, 4)), chain[2]]


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ([node((1, 2))], "at least two children"),
        ([node((1, 1), (3, 3))], "skip paragraph 2"),
        ([node((2, 2), (1, 1))], "out of order"),
        ([node((4, 4), (5, 5))], "not within paragraphs 1–4"),
        ([node((1, 1), (2, 2)), node((2, 2), (3, 3))], "1–2 and 2–3 overlap"),
        ([node((1, 1), (2, 2))] * 2, "occurs twice"),
        ([node((1, 1), (2, 4))], "2–4 are a child, but no node joins them"),
        ([node((1, 1), (2, 2), (3, 3)), node((1, 1), (2, 2))], "child of two nodes"),
        ([node((1, 1), (2, 2), relation="Because")], "“Because” is not a relation"),
        ([node((1, 1), (2, 2), center=4)], "nucleus of .* must be the first part or"),
        ([node((1, 1), (2, 2), (3, 3), relation="Contrast")], "Only Joint or Sequence"),
        ([node((1, 1), (2, 2), (3, 3), center=1)], "Only Joint or Sequence"),
    ],
)
def test_even_a_draft_is_refused_with_the_reason(nodes, reason):
    with pytest.raises(TreeError, match=reason):
        validate(nodes, 4, complete=False, scheme=MCDTB)


def test_only_a_draft_may_be_unfinished():
    validate([node((1, 1), (2, 2))], 4, complete=False, scheme=MCDTB)
    with pytest.raises(TreeError, match="unfinished"):
        validate([node((1, 1), (2, 2))], 4, scheme=MCDTB)


@pytest.mark.parametrize(
    "change",
    [{"center": True}, {"center": "1"}, {"children": [[1, 1], [2.0, 2]]}, {"children": "12"}],
)
def test_json_of_the_wrong_type_is_refused(change):
    with pytest.raises(TreeError, match="A node needs"):
        Node.from_dict(node((1, 1), (2, 2)).to_dict() | change)


@pytest.mark.parametrize(
    ("paragraphs", "reason"),
    [
        ([], "no paragraphs"),
        (["甲"] * 1001, "limit is 1,?000"),
        (["甲", "乙" * 10_001], "Paragraph 2"),
    ],
)
def test_the_limits_are_stated(paragraphs, reason):
    with pytest.raises(WenmaiError, match=reason):
        check_size(paragraphs)
