"""Proposals from the sequence-to-sequence rewriter."""

from collections.abc import Sequence

from redaction.config import Config
from redaction.detection.analysis import Sentence
from redaction.models.store import is_adapter
from redaction.models.translator import Translator
from redaction.systems.auto.prompt import prompt, window
from redaction.text.edits import Edit, real_edits
from redaction.text.tokens import plain_tokens

_PIECES_A_REWRITE_MAY_ADD = 10


class Generator:
    def __init__(self, config: Config) -> None:
        self._model = Translator(config.rewriter, config)
        # A ready-made detoxifier has never seen our marks.
        self._reads_marks = is_adapter(config.rewriter)

    def propose(
        self, sentences: Sequence[Sentence], beam: int, *, courteous: bool = False
    ) -> list[list[tuple[list[Edit], float]]]:
        """For each sentence: the edits of its `beam` likeliest rewrites, each with its log probability."""
        if courteous and not self._reads_marks:
            return [[] for _ in sentences]
        windows = [_window(sentence) for sentence in sentences]
        prompts = [
            prompt(tokens, offending if self._reads_marks else (), courteous=courteous)
            for _, tokens, offending in windows
        ]
        found = self._model.translate(
            prompts, beam=beam, count=beam, most_added=_PIECES_A_REWRITE_MAY_ADD, length_penalty=0
        )
        return [
            [
                ([edit.shifted(start) for edit in real_edits(tokens, plain_tokens(text), offending)], score)
                for text, score in outputs
            ]
            for (start, tokens, offending), outputs in zip(windows, found, strict=True)
        ]


def _window(sentence: Sentence) -> tuple[int, tuple[str, ...], set[int]]:
    """Where the window starts, its tokens, and which of those offend."""
    start, end = window(sentence.plain, sentence.offending)
    return start, sentence.plain[start:end], {index - start for index in sentence.offending}
