from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annotate.releases.splitting import PARTS, Piece, Split

PIECES = [Piece(str(number), number % 10) for number in range(200)]


def test_each_part_has_its_share_of_each_size():
    parts = Split([80, 10, 10], seed=1).deal(PIECES)
    assert Counter(parts.values()) == {"train": 160, "dev": 20, "test": 20}
    cells = Counter((parts[one.group], one.size) for one in PIECES)
    assert {cells[part, size] for part in PARTS for size in range(10)} == {16, 2}


def test_the_seed_decides_and_the_order_does_not():
    first, other = Split([80, 10, 10], seed=1), Split([80, 10, 10], seed=2)
    assert first.deal(PIECES) == first.deal(reversed(PIECES)) != other.deal(PIECES)


@given(st.integers(0, 200), st.integers(0, 100), st.integers(0, 100))
def test_any_shares_are_met_to_within_one_item(count, a, b):
    percents = [min(a, b), abs(a - b), 100 - max(a, b)]
    dealt = Counter(Split(percents, seed=1).deal(PIECES[:count]).values())
    assert dealt.total() == count
    for part, percent in zip(PARTS, percents, strict=True):
        assert abs(dealt[part] - count * percent / 100) <= (1 if percent else 0)


@given(st.integers(0, 1000))
def test_each_part_has_its_share_of_each_stratum(seed):
    pieces = [one._replace(stratum="甲乙丙丁"[at // 50]) for at, one in enumerate(PIECES)]
    parts = Split([80, 10, 10], seed).deal(pieces)
    cells = Counter((parts[one.group], one.stratum) for one in pieces)
    assert {cells[part, stratum] for part in PARTS[1:] for stratum in "甲乙丙丁"} == {5}
