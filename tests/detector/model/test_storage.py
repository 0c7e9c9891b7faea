import json
import shutil

import pytest

from detector import Detector, ModelError
from detector.model.storage import ARRAYS, FORMAT, MANIFEST, save_model, shipped_model_path
from tests.support import EXAMPLES


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(shipped_model_path(), tmp_path / "model")


def edit_manifest(folder, change):
    manifest = json.loads((folder / MANIFEST).read_text())
    change(manifest)
    (folder / MANIFEST).write_text(json.dumps(manifest))


def test_a_saved_model_gives_the_same_report(detector, tmp_path):
    text = (EXAMPLES / "harbour-festival.txt").read_text(encoding="utf-8")
    saved = save_model(detector.classifier, tmp_path)
    assert Detector.load(tmp_path).score(text).to_dict() == detector.score(text).to_dict() | {"model": saved}


def test_a_reformatted_manifest_still_opens(detector, folder):
    (folder / MANIFEST).write_bytes((folder / MANIFEST).read_bytes().replace(b"\n", b"\r\n"))
    assert Detector.load(folder).model_id == detector.model_id


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda folder: (folder / ARRAYS).write_bytes((folder / ARRAYS).read_bytes()[:-9]),
            "do not match their hash",
        ),
        (
            lambda folder: edit_manifest(folder, lambda m: m["model"]["stacker"].update(slope=9)),
            "do not match",
        ),
        (lambda folder: (folder / MANIFEST).write_bytes(b"\x80[1"), "not a model's manifest"),
        (lambda folder: (folder / MANIFEST).write_text("[]"), "not a model's manifest"),
        (lambda folder: (folder / ARRAYS).unlink(), "cannot read arrays.npz"),
        (shutil.rmtree, "No usable model"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(format=FORMAT + 1)), "newer release"),
    ],
)
def test_a_bad_model_names_the_cause(folder, damage, message):
    damage(folder)
    with pytest.raises(ModelError, match=message):
        Detector.load(folder)
