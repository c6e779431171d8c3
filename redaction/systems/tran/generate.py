"""Generate: candidates from the retrieved templates, by matching and then filling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, zip_longest

from redaction.config import Config
from redaction.systems.research.passage import Words
from redaction.systems.tran.fill import Filler
from redaction.systems.tran.match import Draft, match
from redaction.systems.tran.retrieve import TEMPLATES, open_index, with_bad_words
from redaction.systems.tran.tagger import Tagger, Tags

_SENTENCES_REMEMBERED = 1024


@dataclass(frozen=True)
class Generated:
    tags: Tags
    templates: list[tuple[Tags, float]]
    drafts: dict[Draft, int]
    """Each with the rank of its template."""
    filled: list[Words]


class Generator:
    def __init__(self, config: Config, filler: Filler) -> None:
        self.index = open_index(config.tag_index)
        self.tagger = Tagger(config)
        self.filler = filler
        # `rgs` and `rges` are usually run on the same sentences, and agree up to here.
        self.generate = lru_cache(_SENTENCES_REMEMBERED)(self._generate)

    def _generate(self, words: Words, typed_words: Words, restricted: frozenset[int], most: int) -> Generated:
        tags = with_bad_words(self.tagger.tag([typed_words])[0], restricted)
        templates = self.index.search(tags, TEMPLATES)
        drafts = best_drafts(words, tags, [template for template, _ in templates], most)
        return Generated(tags, templates, drafts, self.filler.fill(list(drafts), [words] * len(drafts)))


def best_drafts(words: Words, tags: Tags, templates: Sequence[Tags], most: int) -> dict[Draft, int]:
    """Each template's best draft, then each one's second best, and so on, up to `most` distinct ones."""
    # The first few tiers are usually enough, and far quicker to find than all.
    for tiers in (-(-most // len(templates)), most):
        matches = [[draft for draft, _ in match(words, tags, template, tiers)] for template in templates]
        drafts: dict[Draft, int] = {}
        for tier in zip_longest(*matches):
            for rank, draft in enumerate(tier):
                if draft is not None:
                    drafts.setdefault(draft, rank)
        if len(drafts) >= most:
            break
    return dict(islice(drafts.items(), most))
