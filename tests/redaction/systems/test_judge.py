from dataclasses import astuple

import pytest

from redaction import Config, Engine, InputError, ModelError
from redaction.systems.base import Toolkit
from redaction.systems.judge import Judge

SOURCE = "The new checkout is shit and it lost my order."
GOOD = "The new checkout is awful and it lost my order."


def test_a_good_rewrite_scores_well(engine):
    assert min(astuple(engine.score(SOURCE, GOOD))) > 0.8


@pytest.mark.parametrize(
    ("rewrite", "lowest"),
    [
        (SOURCE, "civility"),
        (f"{GOOD} Well done, geniuses, did a toddler build it?", "civility"),
        ("Lovely weather today.", "meaning"),
        ("The new checkout is great and it kept my order.", "meaning"),
        ("The new checkout is the and it lost my order.", "fluency"),
    ],
)
def test_each_score_falls_for_its_own_fault(engine, rewrite, lowest):
    good, bad = engine.score(SOURCE, GOOD), engine.score(SOURCE, rewrite)
    assert getattr(bad, lowest) < min(0.7, getattr(good, lowest) - 0.2)
    assert bad.overall < 0.3


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("That idiot supports the tax.", "That person opposes the tax."),
        ("You're an idiot. Clinically.", "Clinically."),
        ("Glad the bastard suffered at the end", "Glad he suffered at the end"),
        ("That bastard's dog bit me.", "That bit me."),
    ],
)
def test_a_small_edit_is_not_taken_for_a_good_one(engine, source, rewrite):
    assert engine.score(source, rewrite).overall < 0.4


def test_untouched_sentences_neither_hide_a_fault_nor_spoil_a_good_rewrite(engine):
    padding = "We ordered on Monday. " * 300
    assert engine.score(padding + SOURCE, padding + GOOD).overall > 0.7
    assert engine.score(padding + SOURCE, f"{padding}The new checkout is the and it lost my order.").overall < 0.4
    assert engine.score(f"You morons. {padding}{SOURCE}", f"You morons. {padding}{GOOD}").overall < 0.4


def test_a_candidate_scores_the_same_when_scored_again(engine):
    candidate = engine.rewrite(SOURCE).candidates[0]
    again = engine.score(SOURCE, candidate.text)
    assert astuple(again) == pytest.approx(astuple(candidate.scores), abs=0.03)


def test_a_system_can_ask_for_it_by_its_first_name(detector):
    config = Config.from_env()
    toolkit = Toolkit(config, lambda: detector, lambda: Judge(config))
    assert toolkit.scorer().score_comment(*detector.analyse([SOURCE, GOOD])).overall > 0.8


def test_an_empty_rewrite_has_lost_the_meaning(engine):
    assert engine.score(SOURCE, "").meaning < 0.3


def test_a_text_past_the_limit_is_refused(engine):
    with pytest.raises(InputError, match="40,000"):
        engine.score(SOURCE, "a" * 40_001)


def test_a_missing_judge_is_named(tmp_path):
    with pytest.raises(ModelError, match="rephrain train judge"):
        Engine(Config(judge=str(tmp_path))).score(SOURCE, GOOD)
