"""A release's terms, its header for the Hugging Face hub, and mapped labels."""

import json

import pytest
from django.core.management import CommandError

from annotate.corpus.imports import import_files
from annotate.projects.services import create_project
from inference.schemes import GCDT, MCDTB
from tests.support.api import post, release, save
from tests.support.clauses import as_segmented_record, causes
from tests.support.events import event
from tests.support.files import as_jsonl, in_memory
from tests.support.judgments import as_line, crime
from tests.support.texts import LABELS

pytestmark = pytest.mark.django_db

CITATION = "@misc{qinghe,\n  title = {青禾 ``` 语料},\n---\n}"


def add(project, name, records):
    list(import_files(project, [in_memory(name, as_jsonl(records))], gold=True))


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


@pytest.fixture
def load(tmp_path_factory, monkeypatch):
    """A release's files, as `datasets` loads them from a folder."""
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)

    def load(files):
        folder = tmp_path_factory.mktemp("release")
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return datasets.load_dataset(str(folder), cache_dir=str(tmp_path_factory.mktemp("cache")))

    return load


def test_a_release_carries_the_terms_that_the_project_had(project, admin, gold):
    from huggingface_hub import DatasetCard

    assert b"have not stated one" in release(admin, project, "rs3")["README.md"]
    terms = {"description": "青禾的**虚构**新闻。\n\n---\n\n第二版", "citation": CITATION}
    for licence, known in (("CC BY-NC 4.0", "cc-by-nc-4.0"), ("仅供研究: 不得转发", "other")):
        terms["licence"] = licence
        assert admin.patch(f"/api/projects/{project.pk}/", terms, format="json").status_code == 200
        files = release(admin, project, "jsonl")
        card = DatasetCard(files["README.md"].decode())
        assert (card.data.license, card.data.pretty_name) == (known, project.name)
        assert f"````\n{CITATION}\n````" in card.text
        assert terms["description"] in card.text
        assert json.loads(files["manifest.json"]).items() >= terms.items()
    listed = admin.get(f"/api/projects/{project.pk}/releases/").json()
    assert [one["licence"] for one in listed] == [licence, "CC BY-NC 4.0", ""]


def test_datasets_loads_a_release_of_trees(project, admin, gold, load):
    assert load(release(admin, project, "jsonl")).num_rows == {"train": 12}
    # Only the last part has metadata, whose values differ in type.
    metadata = [{"日期": "2031-03-07", "版": 1}, {"版": ["头版"]}]
    for item, part in zip(gold, ["train", "train", "dev", "test", "test"], strict=False):
        item.part, item.metadata = part, metadata.pop(0) if part == "test" else {}
        item.save()
    sizes = {"train": 2, "validation": 1, "test": 2, "unassigned": 7}
    files = release(admin, project, "jsonl", per_annotator=True)
    loaded = load(files)
    assert loaded.num_rows == sizes
    assert list(loaded["test"]) == lines_of(files["final/test/articles.jsonl"])
    files = release(admin, project, "rs3", labels_only=True)
    assert list(load(files)["train"]) == lines_of(files["train/labels.jsonl"])


def test_datasets_loads_a_release_of_heads(join, load):
    project, admin = create_project("文书", kind="judgments"), join("root", is_superuser=True)
    add(project, "train/a.jsonl", (as_line(crime(seed)) for seed in range(4)))
    add(project, "test/b.jsonl", (as_line(event(seed)) | {"案由": "盗窃"} for seed in range(8, 11)))
    loaded = load(release(admin, project, "jsonl"))
    assert loaded.num_rows == {"train": 4, "test": 3}
    assert loaded["test"][0]["units"][0]["arguments"] == as_line(event(8))["units"][0]["arguments"]
    assert load(release(admin, project, "conll"))["test"][0]["tokens"] == list(event(8).text)
    assert load(release(admin, project, "csv"))["test"][0]["text"] == event(8).text
    assert load(release(admin, project, "bio", labels_only=True)).num_rows == {
        "train": 1,
        "test": 1,
    }


def test_classes_change_only_the_names_and_only_in_the_release(project, admin, item, annotator):
    overrule = {"span": [4, 4], "function": "Cause", "derived": "Background"}
    save(annotator, item, labels=LABELS | {"functions": [overrule]}, submit=True)
    before = release(admin, project, "jsonl")["articles.jsonl"]
    files = release(admin, project, "jsonl", classes=True, mapping={"Evaluation": "评价"})
    [plain], [mapped] = lines_of(before), lines_of(files["articles.jsonl"])
    names = [node.pop("relation") for node in mapped["nodes"]]
    assert names == ["评价", "Causality", "Elaboration", "Coordination"]
    assert mapped.pop("functions") == [overrule | {"derived": "Causality"}]
    assert all(node.pop("relation") for node in plain["nodes"])
    assert mapped | {"functions": [overrule]} == plain
    manifest, card = json.loads(files["manifest.json"]), files["README.md"].decode()
    assert {label["name"] for label in manifest["scheme"]["labels"]} == set(names)
    assert manifest["mapping"]["Joint"] == "Coordination"
    assert "- Joint → Coordination" in card
    assert "| Joint" not in card
    project.refresh_from_db()
    assert (project.get_kind().scheme, project.scheme_version) == (MCDTB, 0)
    assert release(admin, project, "jsonl")["articles.jsonl"] == before


def test_mapped_clause_trees_keep_their_shape_in_rs3(db, wenmai, tmp_path):
    project = create_project("小句", kind="articles", unit="clause")
    add(project, "a.jsonl", records := [as_segmented_record(causes(seed)) for seed in range(3)])
    flags = "--classes", "--map", "joint-list=causal"  # a list and a satellite under one name
    wenmai("export_corpus", "小句", "--format", "rs3", "--out", tmp_path / "out", *flags)
    wenmai("import_corpus", "再读", tmp_path / "out", "--kind", "articles", "--gold")
    wenmai("export_corpus", "再读", "--format", "jsonl", "--out", tmp_path)
    read = lines_of((tmp_path / "articles.jsonl").read_bytes())
    assert [one["nodes"] for one in read] == [
        [node | {"relation": "causal"} for node in one["nodes"]] for one in records
    ]
    assert project.get_kind().scheme == GCDT


def test_patterns_and_roles_are_mapped(db, wenmai, tmp_path):
    add(create_project("文书", kind="judgments"), "a.jsonl", map(as_line, map(event, range(8))))
    export = "export_corpus", "文书", "--format", "jsonl", "--out", tmp_path
    wenmai(*export, "--map", "modified=single", "coordinated=single", "agent=A0", "patient=A1")
    units = [u for one in lines_of((tmp_path / "a.jsonl").read_bytes()) for u in one["units"]]
    assert {unit["pattern"] for unit in units} == {"single"}
    assert {one["role"] for unit in units for one in unit["arguments"]} == {"A0", "A1", "time"}
    for flags, reason in [
        (["--classes"], "not in classes"),
        (["--map", "agent"], "OLD=NEW"),
        (["--map", "agent=single"], "“single”"),
        (["--map", "agent="], "name"),
    ]:
        with pytest.raises(CommandError, match=reason):
            wenmai(*export, *flags)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"mapping": {"Jiont": "List"}}, "“Jiont” is not a label"),
        ({"mapping": {"Joint": "Sequence", "Sequence": "Joint"}}, "“Joint” is itself mapped"),
        ({"classes": True}, "It can be as: rs3"),
    ],
)
def test_a_mapping_that_cannot_serve_is_refused_at_once(project, admin, gold, body, reason):
    answer = post(admin, f"projects/{project.pk}/exports", format="mcdtb", **body)
    assert reason in answer.json()["detail"]
