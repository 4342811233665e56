import json

import pytest

from annotate.judgments.kind import Judgments
from annotate.judgments.labels import as_result
from annotate.projects.kinds import read_documents
from inference.errors import WenmaiError
from tests.support.files import in_memory
from tests.support.judgments import marked

OWN = {"name": "虚构", "labels": [{"name": "verb"}, {"name": "copula"}]}
CONTENT = {"sentences": [{"text": "张某盗窃。"}, {"text": "李某逃离。"}]}


def labelled(*sentences, **more):
    units = ([unit.to_dict() | more for unit in marked(text).units] for text in sentences)
    return {"sentences": [{"units": row, "accepted": False} for row in units]}


def test_punctuation_is_refused_as_a_head_unless_earlier_labels_have_it_there():
    kind, old = Judgments(), labelled("张某盗窃[。]", "李某逃离[。]")
    half_mended = labelled("张某[盗窃]。", "李某逃离[。]")
    kind.check_edit(CONTENT, old, iter([half_mended, old]))
    kind.check_edit(CONTENT, half_mended, [old])
    with pytest.raises(WenmaiError, match="Sentence 2: Unit 1: Its head “。” holds no word"):
        kind.check_edit(CONTENT, half_mended, [labelled("张某盗窃[。]")])


def test_patterns_come_from_the_projects_scheme():
    labels = labelled("张某[盗窃]。", "李某[逃离]。", pattern="verb")
    assert Judgments(OWN).clean(CONTENT, labels, complete=False) == labels
    with pytest.raises(WenmaiError, match="one of single"):
        Judgments().clean(CONTENT, labels, complete=False)


@pytest.mark.parametrize("name", ["jsonl", "bio", "conll"])
def test_files_are_read_by_the_projects_scheme(name):
    kind, units = Judgments(OWN), labelled("张某[盗窃]。", pattern="verb")["sentences"][0]["units"]
    file = in_memory("a.jsonl", json.dumps({"text": "张某盗窃。", "units": units}))
    [(path, data)] = [
        (path, b"".join(data))
        for path, data in kind.files.writers[name](read_documents(kind, [file]))
    ]
    [document] = read_documents(kind, [in_memory(path, data)])
    assert document.labels["sentences"][0]["units"] == units


def test_a_model_of_another_scheme_still_proposes_heads(tiny_tagger_model):
    kind, progress = Judgments(OWN), lambda *_, **__: None
    assert kind.models.starter() == Judgments().models.starter()
    [predicted] = kind.models.load(tiny_tagger_model).predict([CONTENT], progress=progress)
    rows = kind.start_from(CONTENT, predicted.result)["sentences"]
    units = [unit for row in rows for unit in row["units"]]
    assert any(unit["head"] for unit in units)
    assert {unit["pattern"] for unit in units} <= {"verb", "copula", None}


def test_another_systems_labels_are_a_prediction_to_start_from():
    theirs = labelled("张某[盗窃]。", "李某逃离[。]")
    first, second = Judgments().start_from(CONTENT, as_result(theirs))["sentences"]
    assert first == theirs["sentences"][0]
    assert second["units"] == [{"start": 0, "end": 5, "head": None}]


def test_a_judgment_without_sentences_cannot_be_submitted():
    empty = {"sentences": []}
    assert Judgments().clean(empty, empty, complete=False) == empty
    with pytest.raises(WenmaiError, match="No passage"):
        Judgments().clean(empty, empty, complete=True)
