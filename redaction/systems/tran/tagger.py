"""Part-of-speech tags from Stanza."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import regex

from redaction.config import ASSETS, Config
from redaction.errors import ModelError
from redaction.models.runtime import chosen_device

OFFICIAL = "official"
WEIGHTS = "tagger.pt"
_CLITIC = regex.compile(r"(?<=\w)(?=(?:n't|'(?:s|re|ve|ll|d|m))$)", regex.IGNORECASE)

Tags = tuple[str, ...]


class Tagger:
    def __init__(self, config: Config) -> None:
        import stanza

        # The official model needs Stanza's own list of resources, and comes from its makers on first use.
        own: dict[str, Any] = {
            "pos_model_path": str(Path(config.tagger, WEIGHTS)),
            "resources_filepath": str(ASSETS / "tagger" / "resources.json"),
            "download_method": None,
        }
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                processors="tokenize,pos",
                tokenize_pretokenized=True,
                device=chosen_device(config),
                logging_level="CRITICAL",
                **({} if config.tagger == OFFICIAL else own),
            )
        except Exception as error:
            raise ModelError(f"The tagger {config.tagger} could not be loaded: {error}") from error

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Tags]:
        """A universal tag for each token. A contraction stays one token, and gets both its parts': AUX+PART."""
        parts = [[_CLITIC.split(token.replace("’", "'")) for token in sentence] for sentence in sentences]
        tagged = self.tag_words([[part for token in sentence for part in token] for sentence in parts])
        return [
            tuple("+".join(islice(tags, len(token))) for token in sentence)
            for sentence, tags in zip(parts, map(iter, tagged), strict=True)
        ]

    def tag_words(self, sentences: Sequence[Sequence[str]]) -> list[Tags]:
        """Tags for words that are already split as the treebank splits them."""
        if not sentences:
            return []
        document = self._pipeline([list(words) for words in sentences])
        return [tuple(word.upos for word in sentence.words) for sentence in document.sentences]
