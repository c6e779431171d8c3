"""`auto`, the default system: it changes only the sentences that offend, or declines and says why."""

from collections.abc import Sequence
from dataclasses import replace

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.detector import Detector
from redaction.detection.language import ENGLISH
from redaction.metrics.scorer import weakest
from redaction.results import GRAVE_REASONS, Candidate, Harm, Note, Reason
from redaction.systems.auto.bare_abuse import is_exclamation, is_name_calling, says_something
from redaction.systems.auto.generation import Generator
from redaction.systems.auto.sentence_rewriter import SentenceRewriter, Wording
from redaction.systems.base import Proposal, Toolkit
from redaction.text.markup import BREAK
from redaction.text.tokens import Kind

MOST_CANDIDATES = 5
# These bound the work that one comment can ask for.
MOST_SENTENCES, MOST_TOKENS = 20, 500
# A comment that is wrongly sent to a person costs a minute. A threat that is politely rewritten costs more.
_MAY_BE_GRAVE = 0.2
_PAIRED_MARKS = frozenset('()[]<*_~|`"“”')


class Auto:
    name = "auto"
    comments_at_once = 32

    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit = toolkit

    def prepare(self) -> None:
        self._rewriter(self._toolkit.detector())

    def rewrite(self, comments: Sequence[Analysis]) -> list[Proposal | None]:
        detector = self._toolkit.detector()
        offensive = [comment for comment in comments if comment.offending]
        proposals: dict[int, Proposal] = {}
        by_wordings: dict[frozenset[str], list[Analysis]] = {}
        # A fixed replacement can't mend a threat or an attack any more than a rewrite can.
        for comment in offensive:
            if reason := _reason_for_a_person(comment):
                proposals[id(comment)] = Proposal(reason=reason)
            else:
                by_wordings.setdefault(frozenset(one.wording for one in comment.replacements), []).append(comment)
        for wordings, some in by_wordings.items():
            made = (
                self._replace(some, detector.after_replacing(wordings)) if wordings else self._propose(some, detector)
            )
            proposals.update(zip(map(id, some), made, strict=True))
        return [proposals.get(id(comment)) for comment in comments]

    def outputs(self, comments: Sequence[Analysis]) -> list[str | None]:
        return [
            comment.text if proposal is None else next((candidate.text for candidate in proposal.candidates), None)
            for comment, proposal in zip(comments, self.rewrite(comments), strict=True)
        ]

    def _rewriter(self, detector: Detector) -> SentenceRewriter:
        generator = self._toolkit.shared(Generator)
        return SentenceRewriter(generator, detector, self._toolkit.scorer())

    def _replace(self, comments: Sequence[Analysis], detector: Detector) -> list[Proposal]:
        """The rules' fixed replacements are made first, and whatever still offends is rewritten around them."""
        drafts = detector.analyse([comment.replaced() for comment in comments])
        rewritten = iter(self._propose([draft for draft in drafts if draft.offending], detector))
        return [
            self._rescored(comment, next(rewritten), detector)
            if draft.offending
            else Proposal([Candidate(draft.text, self.name, self._toolkit.scorer().score_comment(comment, draft))])
            for comment, draft in zip(comments, drafts, strict=True)
        ]

    def _rescored(self, comment: Analysis, proposal: Proposal, detector: Detector) -> Proposal:
        """Against what the author wrote, so that the scores count the replacements too."""
        rewrites = detector.analyse([candidate.text for candidate in proposal.candidates])
        candidates = [
            replace(candidate, scores=weakest([candidate.scores, self._toolkit.scorer().score_comment(comment, whole)]))
            for candidate, whole in zip(proposal.candidates, rewrites, strict=True)
        ]
        return replace(proposal, candidates=sorted(candidates, key=lambda candidate: -candidate.scores.overall))

    def _propose(self, comments: Sequence[Analysis], detector: Detector) -> list[Proposal]:
        """A plain sentence can read as a sneer beside an insult, so it is judged again once the words are mended."""
        proposals = self._mend_words([_with_sneers_left_alone(comment) for comment in comments], detector)
        return [
            _if_civil(proposal, detector) if any(one.only_scorns for one in comment.offending) else proposal
            for comment, proposal in zip(comments, proposals, strict=True)
        ]

    def _mend_words(self, comments: Sequence[Analysis], detector: Detector) -> list[Proposal]:
        if not comments:
            return []
        rewriter = self._rewriter(detector)
        reasons = [_reason_to_decline(comment) for comment in comments]
        hopeful = [comment for comment, reason in zip(comments, reasons, strict=True) if reason is None]
        sentences = {
            sentence.text: sentence
            for comment in hopeful
            for sentence in comment.offending
            if not is_name_calling(sentence)
        }
        wordings = dict(zip(sentences, rewriter.rewrite(list(sentences.values())), strict=True))
        return [
            Proposal(reason=reason) if reason else self._compose(comment, wordings, rewriter)
            for comment, reason in zip(comments, reasons, strict=True)
        ]

    def _compose(self, comment: Analysis, wordings: dict[str, list[Wording]], rewriter: SentenceRewriter) -> Proposal:
        """The first candidate has each sentence's best wording, the second each one's next best, and so on."""
        choices = []
        has_a_point = any(map(says_something, comment.sentences))
        omissions = rewriter.drop([s for s in comment.offending if has_a_point and _may_drop(s)])
        for sentence in comment.offending:
            options = wordings.get(sentence.text) or omissions.get(sentence.text)
            if not options:
                return Proposal(reason=Reason.NO_FAITHFUL_REWRITE)
            choices.append(options)
        candidates = []
        for rank in range(min(MOST_CANDIDATES, max(map(len, choices)))):
            chosen = [options[min(rank, len(options) - 1)] for options in choices]
            scores = weakest(wording.scores for wording in chosen)
            candidates.append(Candidate(_with_wordings(comment, chosen), self.name, scores))
        candidates.sort(key=lambda candidate: -candidate.scores.overall)
        return Proposal(
            candidates, notes=[] if all(options[0].text for options in choices) else [Note.SENTENCE_DROPPED]
        )


def _reason_for_a_person(comment: Analysis) -> Reason | None:
    """Before an offence is tidied away, less is enough to suspect something grave than it is for `check`."""
    chance, reason = max((comment.harms[Harm(reason.value)], reason) for reason in GRAVE_REASONS)
    return comment.reason or (reason if chance >= _MAY_BE_GRAVE else None)


def _reason_to_decline(comment: Analysis) -> Reason | None:
    if comment.reason:
        return comment.reason
    if any(sentence.language != ENGLISH for sentence in comment.offending):
        return Reason.NOT_ENGLISH
    # A sentence that is repeated is rewritten once.
    lengths = {sentence.text: len(sentence.plain) for sentence in comment.offending}
    if len(lengths) > MOST_SENTENCES or sum(lengths.values()) > MOST_TOKENS:
        return Reason.TOO_MANY_SENTENCES
    # The rewriter mends words, and a sneer has none to mend.
    if not comment.offending:
        return Reason.NO_FAITHFUL_REWRITE
    if any(map(is_name_calling, comment.offending)) and not any(map(says_something, comment.sentences)):
        return Reason.NAME_CALLING
    return None


def _with_sneers_left_alone(comment: Analysis) -> Analysis:
    sentences = [
        replace(one, verdict=replace(one.verdict, findings=())) if one.only_scorns else one for one in comment.sentences
    ]
    return replace(comment, sentences=sentences)


def _if_civil(proposal: Proposal, detector: Detector) -> Proposal:
    wholes = detector.analyse([candidate.text for candidate in proposal.candidates])
    if civil := [one for one, whole in zip(proposal.candidates, wholes, strict=True) if not whole.offending]:
        return replace(proposal, candidates=civil)
    return Proposal(reason=proposal.reason or Reason.NO_FAITHFUL_REWRITE)


def _may_drop(sentence: Sentence) -> bool:
    """Not if a link or half of a pair of brackets, quotes or tags would go with it."""
    abuse = {sentence.visible[index] for index in sentence.offending}
    is_entangled = any(
        token.kind is Kind.ASIDE or not _PAIRED_MARKS.isdisjoint(sentence.as_typed(token))
        for token in sentence.tokens
        if token not in abuse and token.text != BREAK
    )
    return not is_entangled and (is_name_calling(sentence) or is_exclamation(sentence))


def _with_wordings(comment: Analysis, wordings: Sequence[Wording]) -> str:
    """The comment with a wording in each offending sentence's place. All else is copied as it is."""
    new_texts = iter(wording.text for wording in wordings)
    sentences, text = comment.sentences, comment.text
    parts = [text[: sentences[0].start]]
    gap = ""
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=True):
        if new_text := (next(new_texts) or _breaks(sentence)) if sentence.offending else sentence.text:
            parts += [gap if len(parts) > 1 else "", new_text]
            gap = ""
        # Of the gaps around a dropped sentence the widest stays, so that paragraphs and quotations stay apart.
        after = text[sentence.end : following.start] if following else ""
        gap = max(gap, after, key=lambda one: (one.count("\n"), len(one)))
    return "".join(parts) + text[sentences[-1].end :]


def _breaks(sentence: Sentence) -> str:
    """The tags that end its line, which outlive a dropped sentence."""
    return "".join(sentence.as_typed(token) for token in sentence.tokens if token.text == BREAK)
