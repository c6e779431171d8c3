"""Proposals from the sequence-to-sequence rewriter."""

from collections.abc import Sequence

import ctranslate2

from redaction.config import Config
from redaction.detection.analysis import Sentence
from redaction.models.runtime import load
from redaction.models.store import converted_model, is_adapter
from redaction.systems.auto.prompt import prompt, window
from redaction.text.edits import Edit, real_edits
from redaction.text.tokens import plain_tokens

_PIECES_A_REWRITE_MAY_ADD = 10


class Generator:
    def __init__(self, config: Config) -> None:
        folder = converted_model(config.rewriter, config)
        self._model, self._tokenizer = load(ctranslate2.Translator, folder, config)
        self._has_own_vocabulary = (folder / "vmap.txt").is_file()
        # A ready-made detoxifier has never seen our marks.
        self._reads_marks = is_adapter(config.rewriter)

    def propose(self, sentences: Sequence[Sentence], beam: int) -> list[list[tuple[list[Edit], float]]]:
        """For each sentence: the edits of its `beam` likeliest rewrites, each with its log probability."""
        if not sentences:
            return []
        windows = [_window(sentence) for sentence in sentences]
        sources = [
            self._tokenizer.encode(prompt(tokens, offending if self._reads_marks else ())).tokens
            for _, tokens, offending in windows
        ]
        results = self._model.translate_batch(
            sources,
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,
            max_batch_size=16,
            max_decoding_length=max(map(len, sources)) + _PIECES_A_REWRITE_MAY_ADD,
            use_vmap=self._has_own_vocabulary,
            return_scores=True,
        )
        return [
            [
                ([edit.shifted(start) for edit in real_edits(tokens, self._plain(pieces), offending)], score)
                for pieces, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for (start, tokens, offending), result in zip(windows, results, strict=True)
        ]

    def _plain(self, pieces: list[str]) -> tuple[str, ...]:
        text = self._tokenizer.decode([self._tokenizer.token_to_id(piece) or 0 for piece in pieces])
        return plain_tokens(text)


def _window(sentence: Sentence) -> tuple[int, tuple[str, ...], set[int]]:
    """Where the window starts, its tokens, and which of those offend."""
    start, end = window(sentence.plain, sentence.offending)
    return start, sentence.plain[start:end], {index - start for index in sentence.offending}
