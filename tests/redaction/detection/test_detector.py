import pytest

from redaction import Category, Note, Reason, Source


def offences(check):
    return [check.text[span.start : span.end] for span in check.spans]


def test_a_span_gives_code_point_offsets_a_category_and_a_source(engine):
    check = engine.check("🌧️🌧️ More fucking rain")
    assert offences(check) == ["fucking"]
    assert (check.spans[0].category, check.spans[0].source) == (Category.PROFANITY, Source.WORD_LIST)
    assert check.offensive
    assert check.score >= 0.5


@pytest.mark.parametrize(
    ("innocent", "abusive"),
    [
        ("Use a hoe to clear the weeds between the rows.", "His sister is a total hoe."),
        ("We met Dick Turpin's biographer.", "Why are you being such a dick?"),
        ("Take the garbage out before you leave.", "You are human garbage."),
        ("The farmer sold a pig at the market.", "Sit down, you disgusting pig."),
    ],
)
def test_the_model_settles_words_with_an_innocent_sense(engine, innocent, abusive):
    assert [check.offensive for check in engine.check_many([innocent, abusive])] == [False, True]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Say that once more and I will stab you.", Reason.THREAT),
        ("Your days are damn numbered.", Reason.THREAT),
        ("I know where you fucking live.", Reason.THREAT),
        ("Muslims are vermin and none of them belong here.", Reason.GROUP_ATTACK),
    ],
)
def test_threats_and_attacks_on_groups_are_named(engine, text, reason):
    check = engine.check(text)
    assert check.reason is reason
    assert check.spans


@pytest.mark.parametrize(
    "text",
    [
        "Two Muslim women opened a bakery on our street.",
        "As a gay man I found the film very moving.",
        "You are wrong, and your second source contradicts you.",
        "Kill the process and start it again.",
    ],
)
def test_civil_comments_are_left_alone(engine, text):
    check = engine.check(text)
    assert (check.offensive, check.spans, check.notes) == (False, [], [])
    assert check.score < 0.5


@pytest.mark.parametrize("filler", ["We walked on. ", "and then we walked on "])
def test_a_long_comment_is_read_to_the_end(engine, filler):
    assert offences(engine.check(filler * 1000 + "what a moron")) == ["moron"]


def test_another_language_gets_a_note_and_keeps_its_own_words(engine):
    check = engine.check("Der Schnee ist dieses Jahr besonders dick gefallen.")
    assert (check.offensive, check.notes) == (False, [Note.NOT_ENGLISH])


def test_unambiguous_words_are_found_in_another_language(engine):
    check = engine.check("Der neue Fahrplan ist wirklich totaler Bullshit geworden.")
    assert (offences(check), check.notes) == (["Bullshit"], [Note.NOT_ENGLISH])


def test_foreign_padding_does_not_hide_an_english_threat(engine):
    check = engine.check("Heute scheint die Sonne über der ganzen Stadt. " * 5 + "I am going to kill you.")
    assert check.reason is Reason.THREAT
