from pathlib import Path

import pytest
from django.core.management import CommandError

from annotate.releases.models import ExportFolder

pytestmark = pytest.mark.django_db


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def export(wenmai, project, gold, out):
    def export(*options, format="mcdtb"):
        wenmai("export_corpus", project.name, "--format", format, "--out", out, *options)
        return contents(out)

    return export


def contents(folder):
    found = folder.rglob("*")
    return {one.relative_to(folder).as_posix(): one.is_file() and one.read_bytes() for one in found}


def articles(files):
    return sorted(Path(name).name for name in files if name.endswith(".xml"))


@pytest.mark.parametrize("is_on_record", [True, False])
def test_a_second_draw_replaces_the_first(export, is_on_record):
    first = export("--split", 50, 25, 25, "--seed", 1)
    if not is_on_record:
        ExportFolder.objects.all().delete()
    second = export("--split", 50, 25, 25, "--seed", 2)
    assert first != second
    assert articles(first) == articles(second)
    assert len(articles(second)) == 12


def test_it_removes_its_own_earlier_files_and_no_others(export, out, gold):
    others = export(format="rs3")
    export("--split", 50, 25, 25)
    (out / "train" / "我的.xml").write_bytes(b"mine")
    gold[0].is_withdrawn = True
    gold[0].save()
    files = export()
    assert files.pop("train/我的.xml") == b"mine"
    assert files.keys() - others.keys() == {"train", *(f"{one.stem}.xml" for one in gold[1:])}
    assert others.items() <= files.items()


def test_a_file_that_someone_changed_is_kept_beside_the_new_one(export, out, gold):
    first, name = export(), f"{gold[0].stem}.xml"
    (out / name).write_bytes(b"my edit")
    assert export() == first | {f"{name}.1.bak": b"my edit"}


def test_a_write_that_fails_leaves_the_earlier_export(export, out, gold, monkeypatch):
    first, real = export(format="jsonl"), Path.open

    def full(path, mode="r", *args, **options):
        return real(Path("/dev/full") if mode == "wb" else path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(CommandError, match=r"train/articles.jsonl could not be written: No space"):
        export("--split", 100, 0, 0, format="jsonl")
    assert contents(out) == first


def test_a_move_that_fails_takes_the_others_back(export, out):
    export()
    (out / "train").write_bytes(b"in the way")
    before = contents(out)
    with pytest.raises(CommandError, match=r"out/train/.*\.xml could not be written"):
        export("--split", 50, 25, 25)
    assert contents(out) == before
