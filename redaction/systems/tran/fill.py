"""Filling, the second half of Algorithm 1: RoBERTa gives each mask the likeliest word that is not restricted."""

from collections.abc import Sequence
from functools import partial

from redaction.config import Config
from redaction.detection.lexicon import shipped_lexicon
from redaction.labels.restricted import RestrictedVocabulary, restricted_vocabulary
from redaction.models.masked import MASK, MaskedModel
from redaction.systems.research.passage import Words
from redaction.systems.tran.match import Draft
from redaction.text.grammar import with_capital_i
from redaction.text.tokens import spell_out

_MARKS = frozenset(".,!?")


class Filler:
    def __init__(self, config: Config) -> None:
        restricted = restricted_vocabulary(config)
        self._model = MaskedModel(config.filler, config, partial(may_fill, restricted))

    def fill(self, drafts: Sequence[Draft], sources: Sequence[Words] | None = None) -> list[Words]:
        """All of a draft's masks are filled in one pass, with its source in front if there is one."""
        masked = [index for index, draft in enumerate(drafts) if None in draft]
        texts = [(as_prose(sources[at]), as_prose(drafts[at])) if sources else as_prose(drafts[at]) for at in masked]
        pieces = dict(zip(masked, self._model.predict(texts), strict=True))
        return [_filled(draft, pieces.get(index, [])) for index, draft in enumerate(drafts)]


def may_fill(restricted: RestrictedVocabulary, piece: str, opens: bool) -> bool:
    """A whole word, or a common mark after one. Part of a word would let a restricted one back in, piece by piece."""
    word = piece.lower().removeprefix(" ")
    # Only a text's first word has no space in front.
    is_whole_word = piece.startswith(" ") != opens and word in shipped_lexicon().english
    return (is_whole_word or (piece in _MARKS and not opens)) and not restricted.find([word])


def as_prose(draft: Draft) -> str:
    text = spell_out([with_capital_i(word) if word else MASK for word in draft])
    return text[:1].upper() + text[1:]


def _filled(draft: Draft, pieces: Sequence[str]) -> Words:
    words = (piece.strip().lower() for piece in pieces)
    return tuple(word or next(words, "") for word in draft)
