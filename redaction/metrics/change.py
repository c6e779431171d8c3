"""The unit that the scores are computed on. Scoring only what changed keeps long and short comments comparable."""

from dataclasses import dataclass

from redaction.detection.analysis import Analysis
from redaction.text.diff import changed_ranges


@dataclass(frozen=True)
class Change:
    """A passage's plain tokens before and after rewriting, and which of the former offended."""

    source: tuple[str, ...]
    offending: frozenset[int]
    rewrite: tuple[str, ...]


def changes_between(source: Analysis, rewrite: Analysis) -> list[Change]:
    """One change for each stretch of sentences that differs, or for each sentence where they pair off."""
    changes = []
    old, new = ([" ".join(sentence.plain) for sentence in side.sentences] for side in (source, rewrite))
    for old_start, old_end, new_start, new_end in changed_ranges(old, new):
        before, after = source.sentences[old_start:old_end], rewrite.sentences[new_start:new_end]
        stretches = [([one], [other]) for one, other in zip(before, after, strict=False)]
        for olds, news in stretches if len(before) == len(after) else [(before, after)]:
            marks = [index in sentence.offending for sentence in olds for index in range(len(sentence.plain))]
            changes.append(
                Change(
                    source=tuple(token for sentence in olds for token in sentence.plain),
                    offending=frozenset(index for index, offends in enumerate(marks) if offends),
                    rewrite=tuple(token for sentence in news for token in sentence.plain),
                )
            )
    return changes
