"""MCDTB's 15 relations."""

from typing import NamedTuple

LEFT, RIGHT, ALL = 1, 2, 3  # the values of Center: which children are nuclei
CENTERS = (LEFT, RIGHT, ALL)


class Relation(NamedTuple):
    category: str
    zh: str
    usual_center: int
    nary: bool = False  # may have more than two children


# Trained weights depend on this order.
RELATIONS = {
    "Joint": Relation("Coordination", "并列", ALL, nary=True),
    "Sequence": Relation("Coordination", "顺承", ALL, nary=True),
    "Progression": Relation("Coordination", "递进", RIGHT),
    "Contrast": Relation("Coordination", "对比", ALL),
    "Supplement": Relation("Coordination", "补充", LEFT),
    "Cause-Result": Relation("Causality", "因果", RIGHT),
    "Result-Cause": Relation("Causality", "果因", LEFT),
    "Background": Relation("Causality", "背景", LEFT),
    "Behavior-Purpose": Relation("Causality", "行为目的", LEFT),
    "Purpose-Behavior": Relation("Causality", "目的行为", LEFT),
    "Elaboration": Relation("Elaboration", "解说", LEFT),
    "Summary": Relation("Elaboration", "总结", RIGHT),
    "Evaluation": Relation("Elaboration", "评价", LEFT),
    "Statement-Illustration": Relation("Elaboration", "陈述举例", LEFT),
    "Illustration-Statement": Relation("Elaboration", "举例陈述", RIGHT),
}
NAMES = tuple(RELATIONS)
