"""Each recipe, cut to a few steps, must give files that the engine loads."""

import pytest
from typer.testing import CliRunner

from redaction import Config, Engine, Harm, InputError
from redaction.systems.auto.proposers.rewriter import Generator
from tests.redaction.marked import marked
from webapp.cli.app import app


@pytest.fixture
def train(data, tmp_path, monkeypatch):
    monkeypatch.setenv("REPHRAIN_CACHE", str(tmp_path / "cache"))

    def run(model, *options):
        output = tmp_path / model
        result = CliRunner().invoke(app, ["train", model, str(data), str(output), *options], catch_exceptions=False)
        assert result.exit_code == 0
        return output

    return run


def test_detector(train):
    engine = Engine(Config(detector=str(train("detector", "--limit", "64", "--layers", "3"))))
    check = engine.check("The bus is late. I walked.")
    assert 0 < check.score < 1
    assert all(0 < check.probabilities[harm] < 1 for harm in Harm)


def test_rewriter(train, tmp_path):
    generator = Generator(Config(rewriter=str(train("rewriter", "--limit", "8")), cache=tmp_path / "cache"))
    (proposals,) = generator.edits([marked("The [damn] bus is late")], beam=2)
    assert len(proposals) == 2


def test_judge(train, tmp_path):
    engine = Engine(Config(judge=str(train("judge", "--limit", "24")), cache=tmp_path / "cache"))
    good, bad = (engine.score("The damn bus is late.", text) for text in ("The bus is late.", "The is damn."))
    assert 0 < good.overall < 1
    assert good != bad


def test_vocabulary(train):
    assert (train("vocabulary") / "english.txt").read_text().split() == ["added", "source"]


def test_missing_or_misshapen_data_is_named(train, data):
    (data / "wiki_talk/train.csv").write_text("words,label\nHello,0\n")
    with pytest.raises(InputError, match="no column named 'text'"):
        train("vocabulary")
    (data / "goemotions/comments.txt").unlink()
    with pytest.raises(InputError, match=r"comments\.txt"):
        train("vocabulary")
