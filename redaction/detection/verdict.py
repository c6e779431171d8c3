"""Weighing the word list against the model, for one sentence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from redaction.detection.analysis import Finding, Verdict
from redaction.detection.lexicon import Entry, Hit, covered
from redaction.detection.model import Prediction
from redaction.results import Category, Reason, Source
from redaction.text import grammar
from redaction.text.tokens import Kind, Token

OFFENDS = 0.5
# The score of a sentence with an unambiguous listed word is never lower than this.
_LISTED = 0.9
_AMBIGUOUS_WORD_OFFENDS = 0.4
_RARELY_INNOCENT_WORD_OFFENDS = 0.1
_WORD_OFFENDS = 0.4
_WORD_SURELY_OFFENDS = 0.8
_PLAINLY_CIVIL = 0.25
_WORD_STANDS_OUT = 0.3
# A word is enough to flag a doubtful sentence if both of the model's token heads are this sure of it.
_WORD_GLARES = 0.5
_MAY_OFFEND, _SURELY_OFFENDS = 0.35, 0.7
# For threats and attacks. Out of context many civil sentences look like one, so the bar is high, and only a sentence
# that offends is held to it. `auto` looks again, in context and with a low bar, before it rewrites.
_GRAVE = 0.8
_SEVERITY = [Category.PROFANITY, Category.INSULT, Category.SEXUAL, Category.SLUR, Category.THREAT]
_CATEGORY_OF = {Reason.THREAT: Category.THREAT, Reason.SEXUAL_HARASSMENT: Category.SEXUAL}


def by_list_alone(hits: Sequence[Hit]) -> Verdict:
    """For a sentence that the model can't read."""
    certain = [hit for hit in hits if not hit.entry.ambiguous]
    return Verdict(_LISTED if certain else 0.0, _merged(map(_listed, certain)), _listed_reason(certain))


def by_list_and_model(tokens: Sequence[Token], hits: Sequence[Hit], prediction: Prediction) -> Verdict:
    hits = [hit for hit in hits if max(prediction.tokens[hit.start : hit.end]) >= _bar(hit.entry, prediction)]
    findings = [_listed(hit) for hit in hits]
    grave = _grave_reason(prediction)
    # When the model wrongly sees a threat, it also finds words to blame, so those are no further evidence.
    has_evidence = hits or (_has_a_glaring_word(prediction) and not grave)
    offends = prediction.offensive >= (_MAY_OFFEND if has_evidence else _SURELY_OFFENDS)
    reason = grave if hits or offends else None
    category = _CATEGORY_OF.get(reason, Category.INSULT) if reason else Category.INSULT
    if reason or offends:
        words = _standing_out(tokens, prediction, least=_WORD_OFFENDS if hits else _WORD_STANDS_OUT)
        unlisted = [Finding(start, end, category, Source.MODEL) for start, end in _runs(tokens, words - covered(hits))]
        if not unlisted and (reason or (not hits and prediction.offensive >= _SURELY_OFFENDS)):
            unlisted = [Finding(0, len(tokens), category, Source.MODEL)]
        findings += unlisted
    if not findings:
        return Verdict(min(prediction.offensive, OFFENDS - 0.01))
    least_score = _LISTED if any(not hit.entry.ambiguous for hit in hits) else OFFENDS
    listed = covered(hits)
    # No one word makes a threat or an attack, so all of it is shown.
    highlights = () if reason else tuple(1.0 if at in listed else one for at, one in enumerate(prediction.highlights))
    score = max(prediction.offensive, least_score)
    return Verdict(score, _merged(findings), reason or _listed_reason(hits), highlights=highlights)


def _bar(entry: Entry, prediction: Prediction) -> float:
    """How likely the model must find a listed word to offend."""
    if entry.ambiguous:
        return _AMBIGUOUS_WORD_OFFENDS if prediction.offensive >= _PLAINLY_CIVIL else _WORD_SURELY_OFFENDS
    return _RARELY_INNOCENT_WORD_OFFENDS if entry.rarely_innocent else 0.0


def _has_a_glaring_word(prediction: Prediction) -> bool:
    return max(map(min, prediction.tokens, prediction.highlights)) >= _WORD_GLARES


def _grave_reason(prediction: Prediction) -> Reason | None:
    probability, reason = max(
        (prediction.threat, Reason.THREAT),
        (prediction.group, Reason.GROUP_ATTACK),
        (prediction.sexual, Reason.SEXUAL_HARASSMENT),
    )
    return reason if probability >= _GRAVE else None


def _listed_reason(hits: Sequence[Hit]) -> Reason | None:
    categories = {hit.entry.category for hit in hits if hit.entry.declined}
    return Reason.THREAT if Category.THREAT in categories else Reason.GROUP_ATTACK if categories else None


def _standing_out(tokens: Sequence[Token], prediction: Prediction, least: float) -> set[int]:
    """The words over the usual bar or, failing those, the likeliest one if it reaches `least`."""
    words = {index: prediction.tokens[index] for index, token in enumerate(tokens) if token.kind is Kind.WORD}
    bar = max(least, min(_WORD_OFFENDS, max(words.values(), default=0.0)))
    return {index for index, probability in words.items() if probability >= bar}


def _runs(tokens: Sequence[Token], indices: set[int]) -> Iterator[tuple[int, int]]:
    """Stretches of neighbours. One made only of little words and names of groups is no offence."""
    for is_chosen, group in groupby(range(len(tokens)), indices.__contains__):
        run = list(group)
        words = [tokens[index].text for index in run]
        if is_chosen and not all(word in grammar.FUNCTION_WORDS or grammar.names_group(word) for word in words):
            yield run[0], run[-1] + 1


def _listed(hit: Hit) -> Finding:
    return Finding(hit.start, hit.end, hit.entry.category, Source.WORD_LIST)


def _merged(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Join findings that overlap or touch, under the gravest one's label."""
    merged: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: finding.start):
        if merged and finding.start <= merged[-1].end:
            last = merged.pop()
            worst = max(last, finding, key=lambda one: (_SEVERITY.index(one.category), one.source is Source.WORD_LIST))
            finding = Finding(last.start, max(last.end, finding.end), worst.category, worst.source)
        merged.append(finding)
    return tuple(merged)
