"""Filling, the second half of Algorithm 1: RoBERTa gives each mask the likeliest word that is not restricted."""

from collections.abc import Sequence

from redaction.detection.lexicon import shipped_lexicon
from redaction.labels.restricted import RestrictedVocabulary, restricted_vocabulary
from redaction.models.masked import MASK, MaskedModel
from redaction.systems.base import Toolkit
from redaction.systems.research.passage import Words
from redaction.systems.tran.match import Draft
from redaction.text.grammar import with_capital_i
from redaction.text.tokens import spell_out

_MARKS = frozenset(".,!?")


class Filler:
    def __init__(self, toolkit: Toolkit) -> None:
        restricted = restricted_vocabulary(toolkit.config)
        self._model = MaskedModel(toolkit.config.filler, toolkit.config, lambda piece: may_fill(piece, restricted))

    def fill(self, drafts: Sequence[Draft], source: Words = ()) -> list[Words]:
        """All of a draft's masks are filled in one pass, with `source` in front."""
        masked = list(dict.fromkeys(draft for draft in drafts if None in draft))
        pieces = self._model.predict([as_prose(draft) for draft in masked], as_prose(source) if source else None)
        found = dict(zip(masked, pieces, strict=True))
        return [_filled(draft, found.get(draft, [])) for draft in drafts]


def may_fill(piece: str, restricted: RestrictedVocabulary) -> bool:
    """A whole word or a common mark. Part of a word would let a restricted one back in, piece by piece."""
    word = piece.lower().removeprefix(" ")
    is_whole_word = piece.startswith(" ") and word in shipped_lexicon().english
    return (is_whole_word or piece in _MARKS) and not restricted.find([word])


def as_prose(draft: Draft) -> str:
    """With a space in front, a word has the same pieces at the start of a sentence as inside one."""
    text = spell_out([with_capital_i(word) if word else MASK for word in draft])
    return " " + text[:1].upper() + text[1:]


def _filled(draft: Draft, pieces: Sequence[str]) -> Words:
    words = (piece.strip().lower() for piece in pieces)
    return tuple(word or next(words, "") for word in draft)
