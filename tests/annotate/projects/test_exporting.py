import io
import zipfile

import pytest
from django.core.management import CommandError

from tests.support.api import finish, run_jobs, save
from tests.support.files import canonical, read
from tests.support.texts import LABELS, MCDTB, NODES, needs_mcdtb

pytestmark = pytest.mark.django_db


def export(client, project, format="mcdtb"):
    return client.post(f"/api/projects/{project.pk}/exports/", {"format": format}, format="json")


def test_neither_a_prediction_nor_a_draft_is_exported(project, item, admin):
    run_jobs()
    save(admin, item)
    assert "Nothing in this project has been submitted" in export(admin, project).json()["detail"]


@pytest.mark.parametrize(("format", "name"), [("mcdtb", "气象站.xml"), ("jsonl", "articles.jsonl")])
def test_the_zip_holds_the_submission(project, item, admin, format, name):
    save(admin, item, labels=LABELS | {"abstract": "我写的。"}, submit=True)
    job = finish(admin, export(admin, project, format))
    download = admin.get(f"/api/jobs/{job['id']}/download/").getvalue()
    assert zipfile.ZipFile(io.BytesIO(download)).namelist() == [name]
    [article] = read("export.zip", download)
    assert (article.labels.nodes, article.labels.abstract) == (NODES, "我写的。")


def test_differing_submissions_are_reported(project, item, admin, annotator, colleague):
    other = [LABELS["nodes"][0] | {"center": 2}, *LABELS["nodes"][1:]]
    save(annotator, item, submit=True)
    save(colleague, item, submit=True)
    assert finish(admin, export(admin, project))["report"]["counts"] == {"exported": 1}
    save(colleague, item, base=1, labels={"nodes": other}, submit=True)
    [note] = finish(admin, export(admin, project))["report"]["notes"]
    assert (note["source"], note["status"]) == ("气象站.txt", "disputed")


def test_the_command_names_what_it_could_use(wenmai, project, tmp_path):
    with pytest.raises(CommandError, match="The projects are: 虚构语料"):
        wenmai("export_corpus", "absent", "--format", "mcdtb", "--out", tmp_path)
    with pytest.raises(CommandError, match="Its formats are: mcdtb"):
        wenmai("export_corpus", project.name, "--format", "bio", "--out", tmp_path)


@needs_mcdtb
def test_all_of_mcdtb_comes_out_as_it_went_in(wenmai, tmp_path):
    wenmai("import_corpus", "MCDTB", MCDTB, "--kind", "articles", "--gold")
    wenmai("export_corpus", "MCDTB", "--format", "mcdtb", "--out", tmp_path / "out")
    originals = list(MCDTB.rglob("*.xml"))
    assert len(originals) == len(list((tmp_path / "out").iterdir())) == 576
    for file in originals:
        exported = tmp_path / "out" / file.name
        assert canonical(exported.read_bytes()) == canonical(file.read_bytes()), file.name
