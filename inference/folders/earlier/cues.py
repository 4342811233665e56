"""Wording that hints at a paragraph's role."""

import math
import re

# Matched against `normalise`d text. Trained weights depend on this order.
CUES = [
    re.compile(pattern)
    for pattern in (
        r"^(据|另据)",  # a source
        r"^(此外|另外|同时|与此同时|另)",  # an addition
        r"^(他|她)",
        r"^(这|该|此|其|上述)",  # a reference back
        r"认为|分析|专家|人士",  # an opinion
        r"说|表示|指出|强调",
        r"^.{0,12}(目前|现在|迄今)",  # the present
        r"^.{0,15}([0-9一九八七〇○]{4}年|以来|近年|去年|过去)",  # the past
        r"将|预计|计划",  # the future
        r"今天|今日|日电",
        r"“",
        r"出席|参加|陪同|抵达",  # who was there
        r"^为",  # a purpose
        r"^.{0,10}(还|也|又)",
        r"位于|成立于|是.{0,20}之一|始建",  # an introduction
        r"由于|因为|原因",
        r"^(但|然而|不过)",
        r"^(——|[一二三四五六]是|第[一二三四五]|首先|其次|[一二三四五]、)",  # a list
    )
]
NUMERAL = re.compile("[0-9零一二三四五六七八九十百千万亿]")
CUE_SIZE = len(CUES) + 2


def cues(text: str) -> list[float]:
    """Which of CUES it has, how much of it is figures, and how many sentences."""
    figures = 5 * len(NUMERAL.findall(text)) / max(len(text), 1)
    return [*(float(bool(cue.search(text))) for cue in CUES), figures, math.log1p(text.count("。"))]
