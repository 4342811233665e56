from dataclasses import replace

import numpy as np

from inference.discourse.decoding import chart
from inference.discourse.decoding.corrections import Corrections, corrections
from inference.discourse.trees.tree import Node
from inference.schemes import MCDTB
from tests.support.trees import random_scoring


def test_a_case_worked_by_hand():
    """The model builds (((1 2) 3) 4), would next build (1 (2 (3 4))), and always says Joint."""
    scoring = random_scoring(4)
    divisions = np.zeros_like(scoring.divisions)
    for posts, value in {(0, 3, 4): 9, (0, 2, 3): 9, (1, 2, 4): 5}.items():
        divisions[chart.row_of(*posts, 4)] = value
    joint = np.full_like(scoring.relations, MCDTB.index("Joint"))
    gold = [
        Node(((1, 1), (2, 4)), "Elaboration", 1),
        Node(((2, 2), (3, 4)), "Contrast", 2),
        Node(((3, 3), (4, 4)), "Joint", 3),
    ]
    articles = [(replace(scoring, divisions=divisions, relations=joint), gold)]
    assert corrections(articles, reparse=True) == Corrections(4, 1, 2, 1)
    # By hand, 2–4 and 3–4 are both grouped, and both start as Elaboration.
    assert corrections(articles, reparse=False) == Corrections(6, 2, 3, 1)
