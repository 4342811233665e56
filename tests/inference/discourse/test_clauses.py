"""The segmenter and the parser below the paragraph, on a tiny encoder."""

from dataclasses import replace

import pytest

from inference import load_parser
from inference.discourse.decoding.building import build
from inference.discourse.examples import Corpus
from inference.discourse.recipes import fit
from inference.discourse.spans.boundaries import Boundaries
from inference.discourse.spans.characters import Characters
from inference.discourse.spans.clauses import encode
from inference.discourse.spans.segmented import SegmentedText, excerpt
from inference.discourse.trees.parseval import parseval
from inference.discourse.trees.segments import Segment, at_punctuation, leaf_texts, sentences
from inference.discourse.trees.tree import Example, Node, Text
from inference.errors import ModelError, TreeError
from inference.folders.scorings import read_scoring
from inference.schemes import GCDT
from inference.schemes.declarations import from_declarations
from inference.training.run import Run
from tests.support.clauses import bare, causes
from tests.support.long_trees import scoring_of


@pytest.fixture(scope="module")
def parser(tiny_clause_model):
    return load_parser(tiny_clause_model)


def test_it_learns_segments_and_trees_and_gives_them_for_unseen_text(parser):
    right = causes(1000)
    parse = parser.parse(right.paragraphs)
    assert (parse.segments, bare(parse.nodes)) == (right.segments, right.nodes)
    assert parse.to_dict()["segments"][0] == {"paragraph": 1, "start": 0, "end": 7}
    assert (parser.has_seen(right), parser.has_seen(causes(0))) == (False, True)


def test_given_segments_are_kept_and_a_kept_span_may_cross_a_paragraph(parser):
    paragraphs = ["茶园采摘春叶，渔港修补船网。", "学校新建操场。"]
    own = [Segment(1, 0, 2), Segment(1, 2, 14), Segment(2, 0, 7)]
    parse = parser.parse(paragraphs, segments=own, keep=[(2, 3)])
    assert (parse.segments, [node.span for node in parse.nodes]) == (own, [(1, 3), (2, 3)])
    with pytest.raises(TreeError, match="Segment 2"):
        parser.parse(paragraphs, segments=own[::2])


def test_spaces_between_words_are_hidden_from_the_encoder(parser):
    right = causes(1001)
    spaced = [" ".join(paragraph) for paragraph in right.paragraphs]
    parse = parser.parse(spaced)
    assert parse.nodes == parser.parse(right.paragraphs).nodes
    assert "".join(leaf_texts(spaced, parse.segments)) == "".join(spaced)
    read = Characters.of(["New York 很 大 -LSB- 1 -RSB-"])
    assert read.spelled(next(read.windows())) == "new york很大[1]"


def test_it_parses_sentences_too_but_no_paragraphs(parser):
    paragraphs = ["茶园采摘春叶，渔港修补船网。“好！”他说。"]
    assert parser.parse(paragraphs, unit="sentence").segments == sentences(paragraphs)
    with pytest.raises(ModelError, match="trees of clauses, but trees of paragraphs"):
        parser.for_unit("paragraph")


def test_a_stored_scoring_gives_the_same_parse(parser):
    [scoring] = parser.score_all([Text("", causes(1002).paragraphs)])
    assert build(read_scoring(scoring.to_bytes())) == build(scoring)


def test_retraining_learns_a_scheme_that_the_parent_does_not_know(parser, tmp_path):
    scheme = from_declarations([("其他", "rst"), ("因果", "rst"), ("并列", "multinuc")])
    examples = [causes(seed, "因果", "并列") for seed in range(9)]
    fit(
        Corpus(examples=examples[1:]),
        parser.config,
        Run(out=tmp_path),
        parent=parser,
        scheme=scheme,
    )
    assert bare(load_parser(tmp_path).parse(examples[0].paragraphs).nodes) == examples[0].nodes


def test_an_excerpt_is_a_text_of_its_own_with_the_vectors_that_it_had(parser):
    paragraphs = ["雨 停 了 。 云 散 了 ，天 晴 了 。", "比赛 继续 。观众 回来 了 。"]
    whole = encode(parser.encoder, paragraphs, parser.config.depth)
    own, segments = excerpt(whole, at_punctuation(paragraphs)[1:4])
    assert [text.strip() for text in own.paragraphs] == ["云 散 了 ，天 晴 了 。", "比赛 继续 。"]
    assert segments == at_punctuation(own.paragraphs)
    assert own.vectors.equal(whole.vectors[4:17])


def test_a_segmenter_is_told_of_each_character_how_its_segment_ends(parser):
    segments = [Segment(1, 0, 1), Segment(1, 1, 4), Segment(1, 4, 6)]
    nodes = [Node(((1, 1), (2, 2), (3, 3)), "joint-list", 3)]
    example = Example("", ["读他写的书。"], nodes, segments=segments)
    read = encode(parser.encoder, example.paragraphs, parser.config.depth)
    ends, _, with_de, with_mark = Boundaries.of(SegmentedText(example, read, GCDT)).ends.T.tolist()
    assert ends == [1, 0, 0, 1, 0, 1]
    assert (with_de, with_mark) == ([0, 1, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1])


def test_a_sentence_is_no_block_where_the_network_divides_across_it():
    scoring = scoring_of(["他说：甲好。乙好。"])
    scoring.split.middle[1, 0] = 100  # after 他说
    spans = [[n.span for n in build(s)[0]] for s in (scoring, scoring.loosened())]
    assert (1, 2) in spans[0]
    assert (1, 2) not in spans[1]
    assert read_scoring(scoring.loosened().to_bytes()).loose == {(1, 0, 1, 6)}


def test_parseval_counts_characters_and_the_class_of_a_relation():
    text = ["甲，乙，丙。"]
    nodes = [Node(((1, 1), (2, 3)), "causal-cause", 2), Node(((2, 2), (3, 3)), "joint-list", 3)]
    right = Example("", text, nodes, segments=at_punctuation(text))
    root = Node(((1, 1), (2, 2)), "causal-result", 1)
    found = replace(right, nodes=[root], segments=[Segment(1, 0, 2), Segment(1, 2, 6)])
    scores = parseval([(found, right)], GCDT)
    figures = scores.segmentation, scores.span, scores.nuclearity, scores.relation
    assert figures == pytest.approx((200 / 3, 200 / 3, 0, 200 / 3))
