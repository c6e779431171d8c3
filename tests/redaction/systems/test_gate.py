import pytest

from redaction import Category
from redaction.systems.gate import first_fault
from tests.redaction.marked import marked


@pytest.mark.parametrize(
    ("source", "rewrite", "fault"),
    [
        ("The [damn] bus is late.", "The bus is late.", None),
        ("The soup is [shit].", "The soup is not good.", None),
        ("No [shit], it is late.", "Obviously, it is late.", None),
        ("The [damn] bus is late.", "The fucking bus is late.", "still offends"),
        ("Read the [damn] page https://example.com", "Read the page", "loses a piece"),
        ("The [damn] cat is back 🐈", "The cat is back", "loses a piece"),
        ("I paid 40 [damn] pounds.", "I paid 14 pounds.", "changes a number"),
        ("Ask that [bastard] Jones today.", "Ask that person today.", "loses a name"),
        ("John is a [moron] for selling.", "He is wrong for selling.", "loses a name"),
        ("The NASA budget is [shit].", "The budget is bad.", "loses a name"),
        ("That [shit] costs $50.", "That costs 50.", "changes a number"),
        ("This [shit] works.", "This never works.", "changes a negation"),
        ("It does not [fucking] work.", "It does work.", "changes a negation"),
        ("It is [fucking] great.", "It is not great.", "changes a negation"),
        ("The [damn] printer eats paper, ink and time.", "The printer is bad.", "loses the point"),
        ("They pollute the [shit] out of the earth.", "They stop talking.", "loses the point"),
        ("You are an [idiot] if you think it works.", "I think it works.", "loses the point"),
        ("I give zero [fucks] about it.", "I care zero about it.", "leaves a hole"),
        ("The soup is [shit].", "The soup is cold, salty, late and expensive.", "adds a claim"),
        ("Keep a [fucking] accent going.", "Keep a strong accent going.", "adds a claim"),
        ("It is only a [damn] car.", "It is only a bad car.", "changes the stance"),
        ("I don't give two [shits] about it.", "I don't care about it.", None),
        ("I would pay for that [shit].", "I would pay for that.", None),
        ("He is not a [stupid] man.", "He is not a man.", "leaves a hole"),
        ("If you buy it, you are a [fool].", "If you buy it.", "leaves a hole"),
        ("It is shut, you are a [fool].", "It is shut.", None),
        ("They just can't [fuck].", "They just can't.", "leaves a hole"),
        ("The soup is [shit].", "The soup is.", "leaves a hole"),
    ],
)
def test_the_gate(detector, source, rewrite, fault):
    assert first_fault(marked(source), detector.analyse([rewrite])[0]) == fault


def test_an_insult_must_not_turn_to_praise(detector):
    source = marked("This plan is [dumber] than the last.", Category.INSULT)
    rewrites = detector.analyse(["This plan is better than the last.", "This plan is less sensible than the last."])
    assert [first_fault(source, rewrite) for rewrite in rewrites] == ["changes the stance", None]
