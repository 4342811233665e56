import json
from dataclasses import replace

import pytest

from inference import load_parser, load_tagger
from inference.discourse.examples import Corpus
from inference.discourse.recipes import fit as fit_parser
from inference.predicate.recipes import fit as fit_tagger
from inference.training.run import Run
from tests.support.judgments import crime
from tests.support.texts import two_subjects


@pytest.mark.parametrize(
    ("model", "load", "fit", "examples", "unasked"),
    [
        ("tiny_model", load_parser, fit_parser, Corpus(examples=[two_subjects(0)]), 60),
        ("tiny_tagger_model", load_tagger, fit_tagger, [crime(0)], 40),
    ],
)
def test_the_epochs_asked_for_run_and_the_record_says_what_ran(
    request, tmp_path, model, load, fit, examples, unasked
):
    def ran_and_recorded(parent, **changes):
        curve = []
        run = Run(out=tmp_path, progress=lambda *_, **losses: losses and curve.append(losses))
        fit(examples, replace(parent.config, **changes), run, parent=parent)
        return len(curve), json.loads((tmp_path / "config.json").read_bytes())["settings"]["epochs"]

    parent = load(request.getfixturevalue(model))
    assert ran_and_recorded(parent, epochs=6) == (6, 6)
    assert ran_and_recorded(parent, epochs=1) == (1, 1)
    assert load(tmp_path).config.epochs == 1
    assert ran_and_recorded(load(tmp_path)) == (unasked, unasked)
