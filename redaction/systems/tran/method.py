"""`rgs` and `rges`: the steps in order."""

from collections.abc import Sequence

from redaction.systems.base import Toolkit
from redaction.systems.research.method import Attempt
from redaction.systems.research.passage import Passage
from redaction.systems.tran import trace
from redaction.systems.tran.edit import Editor
from redaction.systems.tran.generate import Generator
from redaction.systems.tran.select import Selector

# Past this many, a comment's passages share their candidates out, so that a long one takes little longer.
_PASSAGES_IN_FULL = 2


class Pipeline:
    def __init__(self, toolkit: Toolkit, editor: Editor | None) -> None:
        self._most_candidates = toolkit.config.most_candidates
        self._generator = toolkit.shared(Generator)
        self._editor = editor
        self._selector = toolkit.shared(Selector)

    def rewrite(self, passages: Sequence[Passage]) -> list[Attempt]:
        share = -(-self._most_candidates * _PASSAGES_IN_FULL // max(_PASSAGES_IN_FULL, len(passages)))
        return [self._attempt(passage, share) for passage in passages]

    def _attempt(self, passage: Passage, most: int) -> Attempt:
        generated = self._generator.generate(passage.words, passage.typed_words, most)
        steps = trace.generation(passage, generated)
        candidates = list(dict.fromkeys(generated.filled))
        if self._editor:
            filled, candidates = candidates, self._editor.edit(candidates)
            steps.append(trace.editing(filled, candidates))
        texts = [passage.as_text(words) for words in candidates]
        ranked = self._selector.select(passage.words, texts)
        return Attempt([scored.text for scored in ranked], [*steps, trace.selection(texts, ranked)])


def rgs(toolkit: Toolkit) -> Pipeline:
    return Pipeline(toolkit, None)


def rges(toolkit: Toolkit) -> Pipeline:
    return Pipeline(toolkit, Editor(toolkit.config))
