"""Long files, which the commands read a piece at a time. The texts are fictional."""

import csv
import io
import json
import tracemalloc
import zipfile

import pytest

from annotate.formats import files, streams
from annotate.formats.files import Refusal, find_files
from annotate.formats.judgments.offsets import OriginalText
from annotate.formats.options import Reading, ReadOptions
from annotate.formats.readers import read_articles, read_judgments

ROWS = [
    {"id": str(n), "text": f"经审理查明，被告人张某盗窃手机{n}部。\n案发后，赃物已经发还被害人。"}
    for n in range(40)
]


def as_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\r\n" for row in rows)


def as_table(rows):
    csv.writer(text := io.StringIO()).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


FILES = {
    "lines.jsonl": as_lines,
    "lines.json": as_lines,
    "list.json": lambda rows: json.dumps(rows, ensure_ascii=False),
    "indented.json": lambda rows: json.dumps(rows, ensure_ascii=False, indent=2),
    "table.csv": as_table,
    "sentences.txt": lambda rows: "\n\n".join(row["text"] for row in rows),
}


@pytest.fixture(autouse=True)
def _every_file_is_long(monkeypatch):
    monkeypatch.setattr(files, "LONG", 100)
    monkeypatch.setattr(files, "PIECE", 400)
    monkeypatch.setattr(streams, "PIECE", 401)


def judgments(path, *, streams=True):
    take = "lines" if path.suffix == ".txt" else "facts"
    return read_judgments(
        find_files([path]), reading=Reading(ReadOptions(take=take), {}, streams=streams)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_a_file_over_the_limit_gives_what_it_would_whole(tmp_path, monkeypatch, name, encoding):
    (path := tmp_path / name).write_bytes(FILES[name](ROWS).encode(encoding))
    whole = list(judgments(path, streams=False))
    assert sum(len(one.sentences) for one in whole) == 80
    monkeypatch.setattr(files, "MAX_FILE_SIZE", 200)
    assert list(judgments(path)) == whole
    assert "Divide it" in str(next(judgments(path, streams=False)))


@pytest.mark.parametrize("name", FILES)
def test_ten_times_the_file_takes_no_more_memory(tmp_path, name):
    def peak(count):
        rows = [{"text": "经审理查明，张某盗窃手机。", "note": "x" * 3000}] * count
        (path := tmp_path / name).write_text(FILES[name](rows * (20 if "txt" in name else 1)))
        tracemalloc.start()
        assert not any(isinstance(one, Refusal) for one in judgments(path))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(15) > 0.6 * peak(150)


def test_a_zip_may_unpack_to_any_size(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w") as archive:
        archive.writestr("lines.jsonl", as_lines(ROWS))
    monkeypatch.setattr("annotate.formats.zips.MAX_UNPACKED_SIZE", 200)
    assert [one.fields for one in judgments(path)] == [{"id": row["id"]} for row in ROWS]


def test_damaged_bytes_cost_only_their_line(tmp_path):
    data = as_lines(ROWS).encode().replace("手机2部".encode(), b"\xe6\x89")
    (path := tmp_path / "lines.jsonl").write_bytes(data)
    [refusal] = (one for one in judgments(path) if isinstance(one, Refusal))
    assert "Line 3" in str(refusal)
    assert "Character 14 is damaged" in str(refusal)
    assert len(list(judgments(path))) == 40


def test_a_list_that_is_cut_short_is_read_that_far(tmp_path):
    (path := tmp_path / "list.json").write_text(FILES["list.json"](ROWS)[:-20])
    found = list(judgments(path))
    assert len(found) == 40
    assert any("Entry 40: It is not valid JSON" in str(one) for one in found[-2:])


def test_labelled_lines_are_articles(tmp_path, monkeypatch):
    (path := tmp_path / "news.txt").write_text("体育\t青禾队赢了。\n财经\t茶价上涨。\n" * 50)
    whole = list(read_articles(find_files([path])))
    monkeypatch.setattr(files, "MAX_FILE_SIZE", 200)
    reading = Reading(ReadOptions(), {}, streams=True)
    assert list(read_articles(find_files([path]), reading=reading)) == whole
    assert whole[99].fields == {"label": "财经"}


def test_a_sentence_is_found_where_it_stood_before_tidying():
    original = "　　指控：他逃走。\r\n\r\n查明：\n他逃走。他盗窃\n- 2 -\n<b>手机</b>。A&amp;Ｂ。"
    offsets = OriginalText(original, "指控：他逃走。\n查明：\n他逃走。他盗窃手机。A&B。")
    assert offsets.find(12, 16) == (17, 21)
    assert original[slice(*offsets.find(16, 22))] == "他盗窃\n- 2 -\n<b>手机</b>。"
    assert offsets.find(22, 26) is None
