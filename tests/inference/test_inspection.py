import json
import shutil
from pathlib import Path

import pytest

from inference import STARTER_PARSER, STARTER_TAGGER, load_parser
from inference.errors import ModelError
from inference.inspection import check_model, read_scheme
from inference.schemes import ARGUMENTS, MCDTB


def edit(folder, change):
    header = json.loads((folder / "config.json").read_bytes())
    change(header)
    (folder / "config.json").write_text(json.dumps(header))


def cut(file):
    file.write_bytes(file.read_bytes()[:-1])


def test_folders_of_formats_1_and_2_have_the_builtin_schemes():
    first = Path(__file__).parent / "discourse" / "format_1"
    assert read_scheme(STARTER_PARSER) == check_model(first, "parser").scheme == MCDTB
    assert check_model(STARTER_PARSER, "parser").recipe == "fast"
    assert check_model(STARTER_TAGGER, "tagger").scheme == ARGUMENTS


def test_a_zip_as_a_file_manager_makes_it_is_the_same_model(tiny_model, tmp_path):
    shutil.copytree(tiny_model, tmp_path / "all" / "my model")
    (tmp_path / "all" / "my model" / ".DS_Store").touch()
    (tmp_path / "all" / "__MACOSX").mkdir()
    packed = Path(shutil.make_archive(tmp_path / "model", "zip", tmp_path / "all"))
    assert check_model(packed, "parser") == check_model(tiny_model, "parser")
    assert load_parser(packed).trained_on == load_parser(tiny_model).trained_on
    cut(packed)
    with pytest.raises(ModelError, match="no zip, or a damaged one"):
        check_model(packed, "parser")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f: cut(f / "model.safetensors"), "model.safetensors is damaged"),
        (lambda f: (f / "model.safetensors").unlink(), "no model.safetensors"),
        (lambda f: (f / "config.json").unlink(), "no config.json"),
        (lambda f: (f / "config.json").write_text("[]"), "config.json is damaged"),
        (lambda f: (f / "pytorch_model.bin").touch(), "holds pytorch_model.bin"),
        (lambda f: edit(f, lambda h: h.update(kind="tagger")), "it is a tagger"),
        (lambda f: edit(f, lambda h: h.update(format=5)), "of format 5"),
        (lambda f: edit(f, lambda h: h.update(recipe="slow")), "slow"),
        (lambda f: edit(f, lambda h: h["scheme"]["labels"].pop()), "does not fit"),
        (lambda f: edit(f, lambda h: h["scheme"].clear()), "The scheme"),
        (lambda f: edit(f, lambda h: h["settings"].update(members=10**9)), "setting members"),
        (lambda f: edit(f, lambda h: h["settings"].update(hidden=10**6)), "does not fit"),
        (lambda f: edit(f, lambda h: h["settings"].update(depth="all")), "setting depth"),
    ],
)
def test_what_is_not_a_whole_model_is_refused_by_name(tiny_model, tmp_path, damage, cause):
    folder = shutil.copytree(tiny_model, tmp_path / "copy")
    damage(folder)
    with pytest.raises(ModelError, match=rf"^upload\.zip is not a parser's model folder.*{cause}"):
        check_model(folder, "parser", name="upload.zip")
