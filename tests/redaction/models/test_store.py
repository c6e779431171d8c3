import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from redaction import Config, ModelError
from redaction.models.encoder import Encoder
from redaction.models.hub import base_model_folder
from redaction.models.store import converted_model, fingerprint

SMALL = Config().meaning_model
CONVERT = "import sys, redaction.models.store as s; print(s.converted_model(sys.argv[1], s.Config.from_env()))"


def test_two_processes_share_one_conversion_after_a_killed_one(tmp_path, monkeypatch):
    monkeypatch.setenv("REPHRAIN_CACHE", str(tmp_path))

    def start():
        return subprocess.Popen([sys.executable, "-c", CONVERT, SMALL], stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    with start() as killed:
        while not list(tmp_path.glob("models/*.unfinished")):
            with pytest.raises(subprocess.TimeoutExpired):
                killed.wait(timeout=0.05)
        killed.kill()

    outputs = [process.communicate() for process in [start(), start()]]
    assert outputs[0][0] == outputs[1][0]
    assert sum(b"Converting" in progress for _, progress in outputs) == 1
    assert Path(outputs[0][0].decode().strip(), "model.bin").is_file()
    ((_, states),) = Encoder(converted_model(SMALL, Config.from_env()), Config(), 16).encode([["hello"]])
    assert states.shape == (3, 384)


def test_base_models_come_from_a_folder_where_one_is_set(tmp_path):
    config = Config(cache=tmp_path / "cache", base_models=tmp_path)
    with pytest.raises(ModelError, match="no model at"):
        converted_model(SMALL, config)
    (tmp_path / SMALL).mkdir(parents=True)
    assert base_model_folder(SMALL, config) == tmp_path / SMALL


def test_a_damaged_model_is_a_clear_error(tmp_path):
    folder = shutil.copytree(base_model_folder(SMALL, Config()), tmp_path / "damaged")
    (folder / "model.safetensors").write_bytes(b"not weights")
    with pytest.raises(ModelError, match="could not be converted"):
        converted_model(str(folder), Config(cache=tmp_path / "cache"))


def test_a_folder_with_no_model_is_refused_before_any_conversion(tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(ModelError, match="holds neither a model nor an adapter"):
        converted_model(str(tmp_path / "empty"), Config(cache=tmp_path / "cache"))


def test_a_converter_that_is_killed_is_not_explained_by_its_last_warning(tmp_path, monkeypatch):
    converter = tmp_path / "python"
    converter.write_text("#!/bin/sh\necho A harmless warning >&2\nkill -9 $$\n")
    converter.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(converter))
    with pytest.raises(ModelError, match=r"was killed \(signal 9\)\. Is memory short"):
        converted_model(SMALL, Config(cache=tmp_path / "cache"))


def test_a_model_that_the_first_release_converted_is_still_found():
    assert fingerprint("FacebookAI/roberta-base") == "ed5831dfb2e7"
