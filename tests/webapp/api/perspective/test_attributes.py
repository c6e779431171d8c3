import pytest

from redaction.results import Category, Reason, SentenceScore
from webapp.api.perspective.attributes import ATTRIBUTES, find_attribute, sentence_values


def sentence(offensive, *categories, reason=None, **probabilities):
    return SentenceScore(
        start=0,
        end=1,
        offensive=offensive,
        threat=0,
        group=0,
        sexual=0,
        categories=frozenset(categories),
        reason=reason,
        language="en",
        probabilities=probabilities,
    )


def values(name, *sentences):
    return sentence_values(ATTRIBUTES[name], sentences)


@pytest.mark.parametrize(
    ("name", "harm"),
    [
        ("INSULT", "insult"),
        ("PROFANITY", "profanity"),
        ("THREAT", "threat"),
        ("IDENTITY_ATTACK", "group_attack"),
        ("SEXUALLY_EXPLICIT", "sexual_harassment"),
    ],
)
def test_an_attribute_is_its_harms_probability(name, harm):
    assert values(name, sentence(0.9, **{harm: 0.7}), sentence(0.9, scorn=0.7)) == [0.7, 0]


@pytest.mark.parametrize(
    ("scored", "severity"),
    [
        (sentence(0.9, threat=0.8, group_attack=0.1), 0.8),
        (sentence(0.9, group_attack=0.7), 0.7),
        (sentence(0.9, sexual_harassment=0.6), 0.6),
        (sentence(0.9, insult=0.5, profanity=0.8, threat=0.1), 0.4),
        (sentence(0.9, insult=0.9, scorn=0.9), 0),
        (sentence(0.3, threat=0.45), 0.3),
    ],
)
def test_severe_toxicity_is_the_gravest_harm_and_never_above_toxicity(scored, severity):
    assert values("SEVERE_TOXICITY", scored) == [severity]


def test_the_distress_of_an_author_at_risk_is_not_toxic_but_their_abuse_is():
    at_risk = sentence(0.9, Category.SELF_HARM, reason=Reason.SELF_HARM, insult=0.9, profanity=0.9, threat=0.1)
    swearing, abuse = sentence(0.95, Category.PROFANITY, profanity=0.9), sentence(0.8, Category.INSULT, insult=0.8)
    assert values("TOXICITY", at_risk, swearing, abuse) == [0.1, 0, 0.8]
    assert values("SEVERE_TOXICITY", at_risk) == [0.1]
    assert values("PROFANITY", at_risk, swearing) == [0.9, 0.9]
    assert values("TOXICITY", swearing, abuse) == [0.95, 0.8]


@pytest.mark.parametrize(
    "name", ["", "@6", "_EXPERIMENTAL", "SPAM@1", "toxicity", "TOXICITY@", "TOXICITY@x", "TOXICITY@6\n", "TOXICITY@6@6"]
)
def test_other_names_are_unknown(name):
    assert find_attribute(name) is None
