import hashlib
import json
import re
from pathlib import Path

import pytest

from redaction import Config, ModelError
from redaction.config import ASSETS
from redaction.models.download import download
from redaction.models.hub import base_model_folder
from redaction.models.pins import PINS, WEIGHTS, Pin
from redaction.training import judge, rewriter
from redaction.training.tran import editor
from webapp.cli.train.auto import DETECTOR_BASE

NAME, RIGHT, OTHER = "example/base", b"the right weights", b"some other weights"
OLDER, PINNED, NEWER = ("a" * 40, "b" * 40, "c" * 40)


@pytest.fixture
def pinned(monkeypatch):
    monkeypatch.setitem(PINS, NAME, Pin(PINNED, hashlib.sha256(RIGHT).hexdigest()))


def weights_of(name):
    return (base_model_folder(name, Config()) / WEIGHTS).read_bytes()


def test_every_base_model_that_rephrain_chooses_is_pinned():
    shipped = {json.loads(path.read_text())["base_model_name_or_path"] for path in ASSETS.glob("*/adapter_config.json")}
    defaults = {Config.meaning_model, Config.filler, Config.perplexity_model}
    assert shipped | defaults | {DETECTOR_BASE, judge.BASE, rewriter.BASE, editor.BASE} == set(PINS)


@pytest.mark.parametrize("name", PINS)
def test_the_real_weights_have_their_checksum(name):
    assert PINS[name].matches(base_model_folder(name, Config()))


def test_new_weights_upstream_change_nothing_even_once_they_are_cached(hub, pinned):
    hub.publish(PINNED, RIGHT)
    hub.publish(NEWER, OTHER)
    download(NAME)
    assert weights_of(NAME) == RIGHT


def test_a_mirror_with_only_a_newer_revision_serves_if_its_weights_are_the_same(hub, pinned):
    hub.publish(NEWER, RIGHT)
    assert weights_of(NAME) == RIGHT


def test_a_mirror_with_other_weights_is_refused(hub, pinned):
    hub.publish(NEWER, OTHER)
    with pytest.raises(ModelError, match=f"weights are not those .* revision {PINNED}"):
        weights_of(NAME)


@pytest.mark.parametrize(("revision", "asked_for"), [(OLDER, "main"), (PINNED, "main"), (PINNED, PINNED)])
def test_an_earlier_download_with_the_right_weights_needs_no_request(hub, pinned, revision, asked_for):
    hub.publish(revision, RIGHT)
    download(NAME, asked_for)
    hub.requests.clear()
    assert weights_of(NAME) == RIGHT
    assert hub.requests == []


def test_damaged_weights_are_refused_and_the_advice_mends_them(hub, pinned):
    hub.publish(PINNED, RIGHT)
    (download(NAME) / WEIGHTS).write_bytes(RIGHT.upper())
    with pytest.raises(ModelError, match="damaged") as refusal:
        weights_of(NAME)
    Path(re.search(r"Delete (.+) to download", str(refusal.value))[1]).unlink()
    assert weights_of(NAME) == RIGHT


def test_a_model_that_the_user_names_follows_its_newest_revision(hub):
    hub.publish(OLDER, RIGHT)
    assert weights_of("someone/own") == RIGHT
    hub.publish(NEWER, OTHER)
    assert weights_of("someone/own") == OTHER


@pytest.mark.parametrize("weights", [RIGHT, OTHER])
def test_the_user_s_own_copy_is_used_with_a_warning_if_it_differs(pinned, tmp_path, caplog, weights):
    (tmp_path / NAME).mkdir(parents=True)
    (tmp_path / NAME / WEIGHTS).write_bytes(weights)
    assert base_model_folder(NAME, Config(base_models=tmp_path)) == tmp_path / NAME
    assert (PINNED in caplog.text) == (weights == OTHER)
