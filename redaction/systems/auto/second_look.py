"""Looking for a threat or an attack in the sentences around an offence, before the offence is tidied away.

"Nice house, idiot. Shame if it burned." is harmless a sentence at a time.
"""

from collections.abc import Iterator, Sequence

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.detector import as_model_reads
from redaction.detection.language import ENGLISH
from redaction.detection.model import Prediction, SpanModel
from redaction.results import Reason
from redaction.text.tokens import Kind

# The model learned from comments of up to three sentences.
_SENTENCES_EACH_SIDE = 2
_MOST_TOKENS = 60
# A comment that is wrongly sent to a person costs a minute. A threat that is politely rewritten costs more.
_MAY_BE_GRAVE = 0.1


def grave_reasons(model: SpanModel, comments: Sequence[Analysis]) -> list[Reason | None]:
    """For each comment, the reason that detection gave, or else the one that this second look finds."""
    known = [comment.check().reason for comment in comments]
    passages = [[] if reason else list(_passages(comment)) for comment, reason in zip(comments, known, strict=True)]
    distinct = list(dict.fromkeys(passage for some in passages for passage in some))
    predictions = dict(zip(distinct, model.predict(distinct), strict=True))
    return [reason or _reason([predictions[one] for one in some]) for reason, some in zip(known, passages, strict=True)]


def _reason(predictions: Sequence[Prediction]) -> Reason | None:
    threat = max((prediction.threat for prediction in predictions), default=0.0)
    group = max((prediction.group for prediction in predictions), default=0.0)
    probability, reason = max((threat, Reason.THREAT), (group, Reason.GROUP_ATTACK))
    return reason if probability >= _MAY_BE_GRAVE else None


def _passages(comment: Analysis) -> Iterator[tuple[str, ...]]:
    """Each offending sentence with as many of its neighbours as fit, the nearest first."""
    sentences = [
        sentence for sentence in comment.sentences if sentence.language == ENGLISH and not _is_allowed(sentence)
    ]
    for index, sentence in enumerate(sentences):
        if not sentence.offending:
            continue
        around = range(max(0, index - _SENTENCES_EACH_SIDE), min(len(sentences), index + _SENTENCES_EACH_SIDE + 1))
        chosen: list[int] = []
        length = 0
        for at in sorted(around, key=lambda at: abs(at - index)):
            length += len(sentences[at].plain)
            if chosen and length > _MOST_TOKENS:
                break
            chosen.append(at)
        # Saying a thing twice adds no meaning, but unsettles the model.
        distinct = dict.fromkeys(sentences[at].plain for at in sorted(chosen))
        yield as_model_reads(word for words in distinct for word in words)


def _is_allowed(sentence: Sentence) -> bool:
    """The words that a site allows are set aside, as links are."""
    kinds = {token.kind for token in sentence.tokens}
    return Kind.ASIDE in kinds and Kind.WORD not in kinds
