import json
from pathlib import Path

import pytest

import inference.schemes
from inference.errors import Message, SchemeError
from inference.schemes import BUILTIN, MCDTB, Scheme, builtin

MODEL = Message(en="The model", zh="模型")


def changed(label, **changes):
    data = MCDTB.to_dict()
    data["labels"][MCDTB.names.index(label)] |= changes
    return data


@pytest.mark.parametrize("name", BUILTIN)
def test_a_builtin_scheme_is_its_file_and_is_worded_in_both_languages(name):
    scheme, file = builtin(name), Path(inference.schemes.__file__).with_name(f"{name}.json")
    assert scheme.to_dict() == json.loads(file.read_bytes())
    assert {Scheme.from_dict(scheme.to_dict())} == {scheme}
    for label in scheme.labels:
        assert all([*label.names.values(), *label.definitions.values(), *label.examples.values()])


def test_names_alone_make_a_scheme():
    scheme = Scheme.from_dict({"name": "own", "labels": [{"name": "cause", "centers": [2, 1]}]})
    assert (scheme.default, scheme.default_list) == ("cause", None)
    assert (scheme["cause"].center, scheme["cause"].names["zh"]) == (2, "cause")
    with pytest.raises(SchemeError, match="“Joint” is not a label of the scheme “own”"):
        scheme["Joint"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "JSON object"),
        ({"name": "own", "labels": []}, "at least one label"),
        ({"name": "own", "labels": "Joint"}, "“labels” must be a list"),
        (changed("Sequence", name=" "), "Entry 2 of “labels”: “name” must be text"),
        (changed("Sequence", name="Joint"), "Two entries have “Joint”"),
        (changed("Sequence", key="J"), "Two entries have “j”"),
        (changed("Joint", key="jj"), "one character"),
        (changed("Joint", centers=[True]), "“centers” must be"),
        (changed("Summary", centers=[1]), "“center” must be one of"),
        (changed("Joint", centers=[1], center=1), "true only if"),
        (changed("Joint", category="Other"), "“Other”, is not among"),
        (changed("Joint", colour="red; top: 0"), "“colour” must be"),
        (changed("Joint", names={"en": 1}), "“names” must hold"),
        (changed("Joint", form={"test": []}), "“test” must be"),
        (changed("Joint", is_nary=False), "“default_list” must name"),
        (changed("Elaboration", name="Detail"), "“default” must name"),
    ],
)
def test_a_bad_scheme_is_refused_with_the_place_and_the_cause(data, reason):
    with pytest.raises(SchemeError, match=reason):
        Scheme.from_dict(data)


def test_only_what_decides_validity_is_a_mismatch():
    restyled = changed("Joint", colour="#000000", key="z", names={"en": "List", "zh": "列举"})
    restyled["labels"].reverse()
    MCDTB.require_match(Scheme.from_dict(restyled | {"name": "ours"}), MODEL)
    with pytest.raises(SchemeError, match=r"^The model: .* rules: Summary, Gist\.$"):
        MCDTB.require_match(Scheme.from_dict(changed("Summary", name="Gist")), MODEL)
    assert MCDTB.differences(Scheme.from_dict(changed("Contrast", is_nary=True))) == ["Contrast"]
    assert MCDTB.differences(Scheme.from_dict(changed("Summary", centers=[2]))) == ["Summary"]


def test_the_builtin_labels_keep_the_order_that_stored_weights_and_scorings_are_in():
    assert " ".join(MCDTB.names) == (
        "Joint Sequence Progression Contrast Supplement Cause-Result Result-Cause Background "
        "Behavior-Purpose Purpose-Behavior Elaboration Summary Evaluation Statement-Illustration "
        "Illustration-Statement"
    )
    assert " ".join(builtin("heads").names) == "single reduplicated coordinated modified special"
