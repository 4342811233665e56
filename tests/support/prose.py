"""Random fictional paragraphs, for the property tests of the readers."""

import random

from hypothesis import strategies as st

CHARACTERS = [chr(code) for code in range(0x4E00, 0x5E00)]
CLAUSES = ["青禾镇的新桥昨天通车", "全长120米", "村民说“路近了”", "工期提前十天", "𠮷家村也来了"]

sentences = st.lists(st.sampled_from(CLAUSES), min_size=2, max_size=4).map(
    lambda clauses: "，".join(clauses) + "。"
)
paragraphs = st.lists(
    st.lists(sentences, min_size=1, max_size=4).map("".join), min_size=1, max_size=6
)
LONG = (
    "云岭上的气象站今天建成，每十分钟记录一次气温、湿度和风速，数据传到镇里的农技站，" * 3
    + "供茶农查看。"
)


def babble(seed, length=200):
    """Chinese characters at random, with commas: a text that is like no other."""
    chance = random.Random(seed)
    words = "".join(chance.choices(CHARACTERS, k=length))
    return "，".join(words[at : at + 20] for at in range(0, length, 20)) + "。"
