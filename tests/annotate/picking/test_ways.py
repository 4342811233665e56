from itertools import islice

from annotate.picking.ways import Highest, RareLabels, Variety, most_disputed, picks
from tests.support.prose import babble


def rows(way, size):
    return [row for row, _ in picks(way, range(size))]


def test_one_text_of_a_group_is_picked_and_the_earlier_wins_a_tie():
    assert [row for row, _ in picks(Highest([1, 3, 2, 1]), [7, 8, 8, 9])] == [1, 0, 3]


def test_much_disagreement_comes_before_little_and_none_is_never_picked():
    assert rows(most_disputed([(1, 1), (0, 9), (6, 6), (1, 9), (0, 0)]), 5) == [2, 0, 3]


def test_picks_spread_over_the_rare_labels():
    texts = [
        [("common", 1.0), ("rare", 0.05)],
        [("rarest", 0.9)],
        [("rarest", 0.8), ("retired", 1.0)],
        [("rare", 0.1), ("rare", 0.8)],
        *[[("common", 1.0)]] * 100,
    ]
    way = RareLabels(texts, ["common", "rare", "rarest"], {"common": 90, "rare": 1})
    assert list(picks(way, range(len(texts)))) == [
        (1, {"label": "rarest", "chance": 0.9, "used": 0}),
        (3, {"label": "rare", "chance": 0.8, "used": 1}),
        (2, {"label": "rarest", "chance": 0.8, "used": 0}),
    ]


def test_variety_takes_one_text_of_each_new_subject_first():
    texts = [babble(subject) + babble(100 + n, 100) for n, subject in enumerate([0, 1, 2, 3] * 5)]
    found = list(islice(picks(Variety(texts, [babble(0)]), range(20)), 4))
    assert sorted(row % 4 for row, _ in found[:3]) == [1, 2, 3]
    assert found[2][1]["likeness"] < 0.1 < 0.4 < found[3][1]["likeness"]


def test_an_empty_pool_and_empty_texts():
    assert rows(Variety([], ["甲乙"]), 0) == rows(RareLabels([], ["a"], {}), 0) == []
    assert rows(Variety(["", "甲"], []), 2) == [0, 1]
