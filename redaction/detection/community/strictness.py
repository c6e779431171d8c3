"""The strict setting: mild oaths offend too, and the model needs to be less sure."""

from collections.abc import Sequence
from dataclasses import replace

from redaction.detection.lexicon import Entry, Hit
from redaction.detection.model import Prediction
from redaction.results import Harm

_ODDS_MULTIPLIED = 4
_MILD_OATHS = frozenset(
    "freakin fricking frickin frigging friggin friggen heck dang darn darned dangit darnit lmao lmfao ffs sucky".split()
)
_SWEARING = Entry.from_labels(["profanity"])


def mild_oaths(plain: Sequence[str]) -> list[Hit]:
    return [Hit(index, index + 1, _SWEARING) for index, word in enumerate(plain) if word in _MILD_OATHS]


def stricter(prediction: Prediction) -> Prediction:
    harms = prediction.harms | {Harm.SCORN: _raised(prediction.harms[Harm.SCORN])}
    tokens = list(map(_raised, prediction.tokens))
    return replace(prediction, offensive=_raised(prediction.offensive), harms=harms, tokens=tokens)


def _raised(probability: float) -> float:
    return _ODDS_MULTIPLIED * probability / (1 + (_ODDS_MULTIPLIED - 1) * probability)
