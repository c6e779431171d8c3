from dataclasses import astuple

import pytest

from redaction import InputError

SOURCE = "The new checkout is shit and it lost my order."
GOOD = "The new checkout is awful and it lost my order."


def test_each_score_falls_for_its_own_fault(engine):
    good = engine.score(SOURCE, GOOD)
    assert min(good.civility, good.meaning, good.fluency) > 0.7
    assert good.overall == pytest.approx(good.civility * good.meaning * good.fluency, abs=0.001)
    assert engine.score(SOURCE, SOURCE).civility < 0.2
    assert engine.score(SOURCE, "Lovely weather today.").meaning < 0.3
    assert engine.score(SOURCE, "The new checkout is the and it lost my order.").fluency < 0.5


def test_untouched_sentences_do_not_dilute_the_scores(engine):
    padding = "We ordered on Monday. " * 30
    short, long = engine.score(SOURCE, GOOD), engine.score(padding + SOURCE, padding + GOOD)
    assert long.meaning == pytest.approx(short.meaning, abs=0.02)
    assert long.fluency == pytest.approx(short.fluency, abs=0.02)


def test_a_candidate_scores_the_same_when_scored_again(engine):
    candidate = engine.rewrite(SOURCE).candidates[0]
    again = engine.score(SOURCE, candidate.text)
    assert astuple(again)[:3] == pytest.approx(astuple(candidate.scores)[:3], abs=0.03)


def test_an_empty_rewrite_has_lost_the_meaning(engine):
    assert engine.score(SOURCE, "").meaning < 0.3


def test_a_text_past_the_limit_is_refused(engine):
    with pytest.raises(InputError, match="40,000"):
        engine.score(SOURCE, "a" * 40_001)
