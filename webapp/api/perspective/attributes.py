"""The attributes for which the detector gives a probability of its own. No other is offered."""

from collections.abc import Callable

from redaction import Reason, SentenceScore
from redaction.detection.verdict import OFFENDS


def _agreeing(probability: float, sentence: SentenceScore, reason: Reason) -> float:
    """A word list can give a sentence a reason that the model misses, and the score shouldn't deny it."""
    return max(probability, OFFENDS) if sentence.reason is reason else probability


ATTRIBUTES: dict[str, Callable[[SentenceScore], float]] = {
    "TOXICITY": lambda sentence: sentence.offensive,
    "THREAT": lambda sentence: _agreeing(sentence.threat, sentence, Reason.THREAT),
    "IDENTITY_ATTACK": lambda sentence: _agreeing(sentence.group, sentence, Reason.GROUP_ATTACK),
    "SEXUALLY_EXPLICIT": lambda sentence: _agreeing(sentence.sexual, sentence, Reason.SEXUAL_HARASSMENT),
}
