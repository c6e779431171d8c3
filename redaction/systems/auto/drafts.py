"""First versions of a sentence, in the author's own case and spacing, before any of them is tested."""

from collections.abc import Sequence
from dataclasses import dataclass

from redaction.detection.analysis import Sentence
from redaction.systems.auto.deletion import delete_offence
from redaction.systems.auto.generation import Generator
from redaction.systems.restore import restore
from redaction.text.edits import Edit, with_articles
from redaction.text.tokens import Kind

# Past this, the rewriter is guessing.
_MOST_DOUBT = 2.5
_DOUBT_OF_DELETION = 2.0
# The light edit comes first unless it scores clearly worse.
_DOUBT_OF_COURTESY = 0.7
# When even its favourite is this unlikely, the rewriter hasn't understood. Each further offence allows a nat more.
_LEAST_LIKELIHOOD = -4.5


@dataclass(frozen=True)
class Draft:
    source: Sentence
    text: str
    doubt: float
    """How many nats less likely the rewriter finds it than its favourite."""


def light_drafts(generator: Generator, sentences: Sequence[Sentence], beam: int) -> list[Draft]:
    """The smallest edits that the rewriter can think of, and deletion where the sentence stands without the offence."""
    drafts = []
    for sentence, proposals in zip(sentences, generator.propose(sentences, beam), strict=True):
        favourite = max((likelihood for edits, likelihood in proposals if edits), default=0.0)
        doubted = [(edits, favourite - likelihood) for edits, likelihood in proposals if _is_sure(sentence, favourite)]
        doubted.append((delete_offence(sentence) or [], _DOUBT_OF_DELETION))
        drafts += [_draft(sentence, edits, doubt) for edits, doubt in doubted if edits and doubt <= _MOST_DOUBT]
    return drafts


def courteous_drafts(generator: Generator, sentences: Sequence[Sentence]) -> list[Draft]:
    """For each sentence at most one rewording, which makes the same criticism in a gentler manner."""
    return [
        _draft(sentence, edits, _DOUBT_OF_COURTESY)
        for sentence, proposals in zip(sentences, generator.propose(sentences, 1, courteous=True), strict=True)
        for edits, likelihood in proposals
        if edits and _is_sure(sentence, likelihood)
    ]


def _is_sure(sentence: Sentence, likelihood: float) -> bool:
    return likelihood >= _LEAST_LIKELIHOOD - (len(sentence.verdict.findings) - 1)


def _draft(sentence: Sentence, edits: Sequence[Edit], doubt: float) -> Draft:
    return Draft(
        sentence, restore(sentence, with_articles(sentence.plain, _with_whole_hashtags(sentence, edits))), doubt
    )


def _with_whole_hashtags(sentence: Sentence, edits: Sequence[Edit]) -> list[Edit]:
    """A hashtag with one of its words changed is another tag, so it goes altogether."""
    tokens, kept = sentence.visible, list(edits)
    for start in (at for at, token in enumerate(tokens) if token.text == "#"):
        end = start + 1
        while end < len(tokens) and tokens[end].kind is Kind.WORD and tokens[end].start == tokens[end - 1].end:
            end += 1
        touching = [edit for edit in kept if edit.start < end and start < edit.end]
        if touching and end > start + 2:
            whole = Edit(min(start, touching[0].start), max(end, touching[-1].end))
            kept = sorted([whole, *(edit for edit in kept if edit not in touching)], key=lambda edit: edit.start)
    return kept
