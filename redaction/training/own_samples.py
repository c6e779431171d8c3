"""The rewriter's own best rewrites, by the judge, of comments that it was never taught."""

from collections.abc import Iterator, Sequence

from redaction.config import Config
from redaction.detection.detector import Detector
from redaction.systems.auto.pipeline import Pipeline, Round, Work
from redaction.systems.auto.prompt import shown_sentences
from redaction.systems.auto.proposers.rewriter import WIDE, Generator, Rewriter
from redaction.systems.judge import Judge
from redaction.training.real_comments import RewrittenComment

_COMMENTS_AT_ONCE = 128
_SURELY_GOOD = 0.8


def best_samples(texts: Sequence[str], detector: Detector, config: Config) -> Iterator[RewrittenComment]:
    """Only of comments with one uncivil sentence, so that the judge's verdict is on that sentence."""
    generator = Generator(config)
    pipeline = Pipeline([Round([Rewriter(lambda: generator, detector, WIDE)])], Judge(config))
    for start in range(0, len(texts), _COMMENTS_AT_ONCE):
        comments = detector.analyse(texts[start : start + _COMMENTS_AT_ONCE])
        shown = zip(comments, shown_sentences(comments, detector), strict=True)
        works = [
            Work(one, one, detector) for one, some in shown if len(some) == len(one.uncivil) == 1 and not one.reason
        ]
        pipeline.run(works)
        yield from (_sample(work) for work in works if work.best_score >= _SURELY_GOOD)


def _sample(work: Work) -> RewrittenComment:
    text, rewrite, (sentence,) = work.source.text, work.judged[0].rewrite.text, work.source.uncivil
    new = rewrite[sentence.start : max(0, len(rewrite) - len(text) + sentence.end)]
    return RewrittenComment(text, "rewrite", ((sentence.start, sentence.end, new),))
