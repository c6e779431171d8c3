import pytest

from redaction.labels.restricted import papers_vocabulary
from redaction.systems.tran.edit import Editor
from redaction.systems.tran.match import MASK

SENTENCE = "This damn bus is late again."


def steps_of(result):
    (trace,) = result.traces
    assert trace.sentence == SENTENCE
    assert all(len(row) == len(step.columns) for step in trace.steps for row in step.rows)
    return {step.name: step for step in trace.steps}


def test_rges_shows_every_step_and_each_feeds_the_next(engine):
    result = engine.rewrite(SENTENCE, "rges")
    steps = steps_of(result)
    assert list(steps) == ["Tag", "Retrieve", "Generate", "Edit", "Select"]
    assert steps["Tag"].rows[1] == ["damn", "[BW]"]
    templates = {number: tags.split() for number, tags, _ in steps["Retrieve"].rows}
    assert len(templates) == 10
    for number, matched, filled in steps["Generate"].rows:
        assert len(matched.split()) == len(templates[number])
        assert MASK not in filled
        assert not papers_vocabulary().holds(filled)
    assert {row[0] for row in steps["Edit"].rows} == {row[2] for row in steps["Generate"].rows}
    chosen = steps["Select"].rows[steps["Select"].chosen]
    assert chosen[0] == result.rewrite
    assert chosen[-1] == max(row[-1] or 0 for row in steps["Select"].rows)
    assert "bus is late" in result.rewrite


def test_rgs_skips_the_edit(engine):
    assert list(steps_of(engine.rewrite(SENTENCE, "rgs"))) == ["Tag", "Retrieve", "Generate", "Select"]


def test_the_sentences_of_a_long_comment_share_their_candidates_out(engine):
    result = engine.rewrite(" ".join([SENTENCE] * 12), "rgs")
    (share,) = {len(trace.steps[2].rows) for trace in result.traces}
    assert 1 < share < engine.config.most_candidates


def test_a_passage_of_endless_word_pieces_is_declined_untried(engine):
    result = engine.rewrite("this shit is what they wrote on the wall " + "ავტობუსი" * 4, "rges")
    assert (result.reason, result.traces) == ("no_output", [])


@pytest.mark.parametrize(
    ("muddled", "mended"),
    [
        ("the is bus late again .", "the bus is late again ."),
        ("this is best the film of the year .", "this is the best film of the year ."),
        ("thank you for for the help .", "thank you for the help ."),
    ],
)
def test_the_editor_mends_word_order_and_repeats(engine, muddled, mended):
    assert Editor(engine.config).edit([tuple(muddled.split())]) == [tuple(mended.split())]
