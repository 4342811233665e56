"""Arguments in JSON Lines, brat's standoff and the table of events. The texts are fictional."""

import json
from dataclasses import replace
from itertools import chain

import pytest

from annotate.formats.files import Refusal, read_files
from annotate.formats.judgments import brat, brat_writer, events
from annotate.formats.judgments.judgment import Sentence
from annotate.formats.options import AUTOMATIC
from annotate.formats.readers import judgment_readers, read_articles
from inference.predicate.units import Argument, Unit
from inference.schemes import ARGUMENTS, HEADS, Label
from tests.support.files import in_memory

WITH_EVENTS = replace(ARGUMENTS, events=(Label.from_dict({"name": "Theft"}),))
AGENTS = Argument("agent", (0, 2)), Argument("agent", (4, 6))
THEFT = Sentence(
    "𠮷某伙同李某盗走手机，次日，卖给王某。",
    units=[
        Unit(
            0,
            14,
            (6, 8),
            "modified",
            event="Theft",
            arguments=(*AGENTS, Argument("patient", (8, 10))),
        ),
        Unit(14, 19, (14, 16), "single", arguments=(AGENTS[0], Argument("recipient", (16, 18)))),
    ],
)
SENTENCES = [
    Sentence("证据如下：", units=[]),
    THEFT,
    Sentence("已退赃。另案处理。", units=[Unit(0, 9, (1, 3), arguments=())]),
]


def read(files, scheme=WITH_EVENTS):
    opened = [in_memory(name, data) for name, data in files.items()]
    return list(read_files(opened, judgment_readers(scheme=scheme), AUTOMATIC, brat.TWINS))


def line(**changes):
    first, second = (unit.to_dict() for unit in THEFT.units)
    return json.dumps({"document": "甲", "text": THEFT.text, "units": [first | changes, second]})


def warnings(found):
    return [warning["en"] for one in found for warning in one.warnings]


def test_json_lines_keep_arguments_and_event_types():
    [judgment] = read({"a.jsonl": line()})
    assert judgment.sentences == [THEFT]
    assert list(judgment.to_fields()) == [json.loads(line())]
    assert not judgment.warnings


def test_a_scheme_without_roles_or_event_types_says_what_it_does_not_read():
    [judgment] = read({"a.jsonl": f"{line()}\n{line()}"}, HEADS)
    units = [unit for sentence in judgment.sentences for unit in sentence.units]
    assert {(unit.arguments, unit.event) for unit in units} == {(None, None)}
    roles, types = warnings([judgment])
    assert "“arguments” were not read" in roles
    assert "“event” types were not read" in types


def test_other_keys_are_reported_once_a_file():
    arguments = [{"role": "agent", "span": [0, 2], "type": "person", "confidence": 0.5}]
    fields = json.loads(line(negated=True, arguments=arguments)) | {"entities": [{"span": [0, 2]}]}
    found = read({"a.jsonl": "\n".join(json.dumps(fields | {"document": n}) for n in "甲乙")})
    assert warnings(found) == [
        "These keys of the file are not read as labels: entities, units.negated, "
        "units.arguments.type."
    ]


def test_other_keys_of_a_tree_are_reported():
    node = {"children": [[1, 1], [2, 2]], "relation": "Joint", "center": 3, "signal": "也"}
    record = json.dumps({"paragraphs": ["茶叶丰收。", "稻米也丰收。"], "nodes": [node]})
    [warning] = warnings(read_articles([in_memory("a.jsonl", record)]))
    assert warning.endswith("nodes.signal.")


@pytest.mark.parametrize(
    ("argument", "reason"),
    [
        ({"role": "victim", "span": [0, 2]}, "must be one of agent"),
        ({"role": "agent", "span": [4, 7]}, "overlaps its head"),
        ({"role": "agent", "span": [16, 20]}, "outside the sentence"),
        ("agent", "needs “role”"),
    ],
)
def test_a_wrong_argument_is_refused_with_its_line(argument, reason):
    [refusal] = read({"a.jsonl": line(arguments=[argument])})
    assert "a.jsonl: Line 1" in str(refusal)
    assert reason in str(refusal)


def test_brat_is_written_as_events_and_reads_back():
    text, standoff = brat_writer.write(SENTENCES)
    lines = standoff.decode().splitlines()
    assert lines[:2] == ["T1\tTheft 12 14\t盗走", "T2\tArgument 6 8\t𠮷某"]
    assert "E1\tTheft:T1 agent:T2 agent2:T3 patient:T4" in lines
    assert "E2\tHead:T5 agent:T2 recipient:T6" in lines
    configuration = brat_writer.write_configuration(WITH_EVENTS)
    assert b"\nTheft\tagent*:Argument, patient*:Argument," in configuration
    [judgment] = read({"甲.txt": text, "甲.ann": standoff})
    assert (judgment.document, judgment.sentences, judgment.warnings) == ("甲", SENTENCES, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_brat_saved_on_windows_reads_the_same(encoding):
    text, standoff = (
        data.decode().replace("\n", "\r\n").encode(encoding)
        for data in brat_writer.write(SENTENCES)
    )
    assert read({"a.txt": text, "a.ann": standoff})[0].sentences == SENTENCES


def test_brat_from_elsewhere_is_cut_into_sentences_and_says_what_is_not_read():
    standoff = [
        "T1\tPerson 6 8\t张某",
        "T2\tTheft 8 10\t盗窃",
        "T3\tHead 13 15\t逃离",
        "T4\tCourt 0 2\t本院",
        "E1\tTheft:T2 agent:T1 place:T4",
        "E2\tHead:T3",
        "T5\tThing 10 12\t手机",
        "A1\tNegation E2",
    ]
    [judgment] = read(
        {"a.txt": "本院查明\r\n张某盗窃手机。逃离现场。", "a.ann": "\n".join(standoff)}
    )
    assert judgment.sentences == [
        Sentence("本院查明", units=[]),
        Sentence("张某盗窃手机。", units=[Unit(0, 7, (2, 4), event="Theft", arguments=AGENTS[:1])]),
        Sentence("逃离现场。", units=[Unit(0, 5, (0, 2), arguments=())]),
    ]
    unread, outside = warnings([judgment])
    assert unread.endswith("(2 in all): T5, A1.")
    assert outside.startswith("Line 5: An argument that is on another line")


@pytest.mark.parametrize(
    ("standoff", "reason"),
    [
        ("T1\tHead 1 3\t盗窃", "Line 1: At 1–3 the .txt file has “某盗”, and not “盗窃”"),
        ("T1\tHead 2 4\t盗窃\nE1\tHead:T1 agent:T9", "Line 2: No line has the id “T9”"),
        ("T1\tHead 2 4\t盗窃\nT1\tHead 4 6\t手机", "Line 2: The id “T1” is used twice"),
        ("T1\tHead 2 4\t盗窃\nE1\tHead:T1\nE2\tHead:T1", "Line 3: Its trigger overlaps"),
        ("盗窃 2 4", "Line 1: It is not a line of brat's standoff"),
    ],
)
def test_a_wrong_standoff_is_refused_with_its_line(standoff, reason):
    [refusal] = read({"a.txt": "张某盗窃手机。", "a.ann": standoff})
    assert isinstance(refusal, Refusal)
    assert f"a.ann: {reason}" in str(refusal)


def test_a_standoff_needs_its_text_and_an_empty_one_has_no_labels():
    assert "needs the .txt file" in str(read({"a.ann": "T1\tHead 2 4\t盗窃"})[0])
    [judgment] = read({"a.txt": "经审理查明，张某盗窃手机。", "a.ann": ""})
    assert [sentence.units for sentence in judgment.sentences] == [None]


def test_the_table_has_a_row_for_each_head():
    [judgment] = read({"a.jsonl": line()})
    judgment = replace(judgment, sentences=SENTENCES, metadata={"法院": "青禾", "罪名": ["盗窃"]})
    header, *rows = chain(*events.tables_of([judgment, judgment], WITH_EVENTS))
    first, second, *_ = (dict(zip(header, row, strict=True)) for row in rows)
    assert {key: value for key, value in first.items() if value} == {
        "document": "甲",
        "sentence": 2,
        "head": "盗走",
        "pattern": "modified",
        "event": "Theft",
        "agent": "𠮷某；李某",
        "patient": "手机",
        "head_start": 6,
        "head_end": 8,
        "text": THEFT.text,
        "metadata.法院": "青禾",
        "metadata.罪名": '["盗窃"]',
    }
    assert (second["agent"], second["recipient"]) == ("𠮷某", "王某")
    assert [row[1] for row in rows] == [2, 2, 3, 5, 5, 6]
