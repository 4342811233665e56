import hashlib

import pytest

from inference.fingerprints import fingerprint_of, is_among, is_mostly_among

LEARNED = ["虚构市１９９８年ＧＤＰ增长，[1]", "明年照旧。（完）"]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["虚构市1998年gdp增长,[1]", "明年照旧。"],
        ["虚构市 1998 年 GDP 增长 ， -LSB- 1 -RSB- 明年 照旧 。"],
    ],
)
def test_a_text_is_known_however_it_is_spelled(paragraphs):
    assert is_among(paragraphs, {fingerprint_of(LEARNED)})


def test_another_text_is_not():
    assert not is_among([LEARNED[0].replace("８", "９"), LEARNED[1]], {fingerprint_of(LEARNED)})
    assert not is_among(["。"], {fingerprint_of(["！"])})


@pytest.mark.parametrize(
    "asked", ["虚构市１９９８年，增长。", "虚构市1998年，增长。", "虚构市1998年,增长。"]
)
def test_the_digests_in_earlier_folders_are_known_in_either_width(asked):
    digest = hashlib.sha256("虚构市１９９８年，增长。".encode()).digest()
    assert is_among([asked], {int.from_bytes(digest[:7])})
    assert is_among([asked[:3], " " + asked[3:]], {int.from_bytes(digest[:7])})
    assert is_mostly_among([asked], {int.from_bytes(digest[:8], signed=True)})
    assert not is_mostly_among([asked, "别的。"], {int.from_bytes(digest[:8], signed=True)})
