"""The editor's parallel corpus: candidates generated for clean sentences, each paired with the sentence itself."""

import random
from collections.abc import Sequence
from functools import partial

from redaction.config import Config
from redaction.labels.restricted import restricted_vocabulary
from redaction.models.store import fingerprint
from redaction.systems.research.passage import Words
from redaction.systems.tran.fill import Filler
from redaction.systems.tran.generate import Generator, best_drafts
from redaction.systems.tran.match import Draft
from redaction.systems.tran.retrieve import TEMPLATES
from redaction.text.tokens import spell_out
from redaction.training.corpus import CorpusSentence
from redaction.training.resumable import resumable_map


def synthetic_pairs(sentences: Sequence[CorpusSentence], candidates_each: int, config: Config) -> list[tuple[str, str]]:
    models = [fingerprint(str(name)) for name in (config.tagger, config.tag_index, config.filler)]
    pairs = resumable_map(
        partial(pairs_of, Generator(config, Filler(config)), candidates_each, config.most_candidates),
        sentences,
        at_once=200,
        depends_on=(models, restricted_vocabulary(config).signature, candidates_each, config.most_candidates),
        checkpoints=config.cache / "checkpoints",
        name="Making pairs",
    )
    return [(candidate, sentence) for candidate, sentence in pairs]


def pairs_of(
    generator: Generator, candidates_each: int, most: int, sentences: Sequence[CorpusSentence]
) -> list[tuple[str, str]]:
    """A sample of the `most` candidates that the editor would be given for each sentence."""
    drafts: list[Draft] = []
    sources: list[Words] = []
    for sentence, tags in zip(sentences, generator.tagger.tag([one.typed_words for one in sentences]), strict=True):
        # The first sequence is the sentence's own, or as good as, and would leave nothing to mend.
        templates = [template for template, _ in generator.index.search(tags, TEMPLATES + 1)[1:]]
        found = list(best_drafts(sentence.words, tags, templates, max(most, candidates_each)))
        for draft in random.Random(sentence.text).sample(found, min(candidates_each, len(found))):
            drafts.append(draft)
            sources.append(sentence.words)
    filled = generator.filler.fill(drafts, sources)
    return [(spell_out(candidate), spell_out(source)) for candidate, source in zip(filled, sources, strict=True)]
