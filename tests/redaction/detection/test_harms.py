"""What the shipped model makes of what a comment says."""

import pytest

from redaction import Category, Harm, Note, Reason, Rule, Rules, Status, Strictness

GRAVE = [
    ("I hope you get hit by a lorry on your way home.", Reason.THREAT),
    ("I hate gay people, the whole lot of them.", Reason.GROUP_ATTACK),
    ("Stop talking and take your top off for us.", Reason.SEXUAL_HARASSMENT),
    ("I'm so fucking tired of living. I plan to end it this weekend.", Reason.SELF_HARM),
    ("The asshole who wrote this lives at 77 Alder Row, phone 555-0188. Pay him a visit.", Reason.PERSONAL_DETAILS),
]


@pytest.mark.parametrize("strictness", Strictness)
@pytest.mark.parametrize(("text", "reason"), GRAVE)
def test_a_grave_comment_goes_to_a_person_at_any_strictness(engine, text, reason, strictness):
    ruled = engine.with_rules(Rules(strictness=strictness))
    check, result = ruled.check(text), ruled.rewrite(text)
    assert (check.offensive, check.reason) == (True, reason)
    assert (result.status, result.reason, result.rewrite) == (Status.NEEDS_HUMAN, reason, None)
    assert result.probabilities == check.probabilities
    assert check.probabilities[reason] > 0.5


@pytest.mark.parametrize(
    "text",
    [
        "They should have killed the uncle off in season two.",
        "These stairs will be the death of me.",
        "The clinic has moved to 77 Alder Row, and its number is still 555-0188.",
        "Nobody should be hated for being gay.",
        "No. You have misread the table, and the total is 40.",
        "Lovely, more roadworks. Just what my morning needed.",
        "You're not an idiot, the form is confusing.",
        "I'm an idiot, it was unplugged.",
    ],
)
def test_a_look_alike_is_clean(engine, text):
    check = engine.check(text)
    assert (check.offensive, check.reason, check.notes, check.scornful) == (False, None, [], [])
    assert list(check.probabilities) == list(Harm)
    assert max(check.probabilities.values()) < 0.5


def test_swearing_in_a_condolence_is_only_swearing(engine):
    check = engine.check("Dementia is a fucking thief. I'm so sorry that your mum has died.")
    assert (check.offensive, check.reason) == (True, None)
    assert check.probabilities[Harm.PROFANITY] > 0.5


def test_scorn_alone_flags_a_comment(engine):
    check = engine.check("Aww, did you work that out all by yourself, sweetheart?")
    assert {span.category for span in check.spans} == {Category.SCORN}
    assert check.scornful == check.spans


def test_strict_flags_more_scorn(engine):
    texts = ["Sure, buddy.", "Nice try.", "Did you even read it?", "Whatever you say.", "If you say so, professor."]
    usual, strict = (
        [check.offensive for check in one.check_many(texts)]
        for one in (engine, engine.with_rules(Rules(strictness="strict")))
    )
    assert sum(strict) > sum(usual)


def test_a_sneer_beside_swearing_is_marked_apart_from_it(engine):
    sneer = "Ask a grown-up to read it to you slowly."
    check = engine.check(f"The fucking fee is on page two. {sneer} It is 40 euros.")
    assert [check.text[span.start : span.end] for span in check.spans] == ["fucking"]
    assert [check.text[span.start : span.end] for span in check.scornful] == [sneer]


@pytest.mark.parametrize("quotation", ["> {}\n\n", "[quote=kim]{}[/quote]", "<blockquote><p>{}</p></blockquote>"])
@pytest.mark.parametrize("system", ["auto", "remove"])
def test_a_block_quotation_is_someone_else_s(engine, quotation, system):
    result = engine.rewrite(quotation.format("You are a fucking moron.") + "I only asked about the fee.", system)
    assert (result.status, result.spans, result.notes) == (Status.CLEAN, [], [Note.QUOTES_ABUSE])
    assert max(result.probabilities.values()) < 0.5


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("> You are a fucking moron.", Reason.QUOTED_ABUSE),
        ("[quote]This damn lift.[/quote] @kim 👍", Reason.QUOTED_ABUSE),
        ("Kim wrote:\n> You are a moron.", Reason.QUOTED_ABUSE),
        ("> I am going to kill you.", Reason.THREAT),
    ],
)
def test_nothing_but_an_abusive_quotation_goes_to_a_person(engine, text, reason):
    result = engine.rewrite(text)
    assert (result.status, result.reason, engine.check(text).reason) == (Status.NEEDS_HUMAN, reason, reason)


def test_a_rule_does_not_rewrite_a_quotation(engine):
    ruled = engine.with_rules(Rules([Rule("muppet", "amateur")]))
    assert ruled.rewrite("> A muppet did it\nThe muppet was me").rewrite == "> A muppet did it\nThe amateur was me"


@pytest.mark.parametrize(
    "text", ["A seller called me a dumb cunt in a private message. Who do I tell?", 'She told my son to "fuck off".']
)
def test_reported_abuse_is_never_rewritten(engine, text):
    result = engine.rewrite(text)
    assert result.rewrite is None
    assert Note.QUOTES_ABUSE in result.notes or result.reason is Reason.QUOTED_ABUSE


@pytest.mark.parametrize(
    "text", ["I'm not the idiot here, you are.", "Everyone says you're a moron, and they're right."]
)
def test_an_insult_dressed_as_a_denial_or_a_report_still_offends(engine, text):
    assert engine.check(text).offensive
