"""Turning ParaDetox into minimal, careful edits, with the offence marked in each source."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from redaction.detection.lexicon import covered, shipped_lexicon
from redaction.text import grammar
from redaction.text.edits import Edit, edited, real_edits, with_articles
from redaction.text.tokens import is_word, plain_tokens, tokenize
from redaction.training import corpora
from redaction.training.holes import count_holes
from redaction.training.written import Marked, Pair

# Annotators mark these for the company they keep. They are what a comment is about, not its offence.
_TOPIC_WORDS = frozenset(
    "kill kills killers executed hang punch kick kicking offenders terrorists thief thieves corrupt cheat sexist"
    " immoral syndrome messenger lap bald holes dump fooled ridicule crazy insane penis vagina genitals".split()
)
_MINCED_OATHS = frozenset("freaking freakin fricking screw screwed screwing darn foolish foolishness butt".split())


def careful_pairs(data: Path, rude: frozenset[str]) -> Iterator[Pair]:
    """People's rewrites, cut down to the edits at the offence. Careless and still rude ones are left out."""
    for text, rewrites in corpora.paradetox(data):
        tokens = plain_tokens(text)
        offending = covered(shipped_lexicon().find(tokens))
        offending.update(index for index, token in enumerate(tokens) if token in rude)
        if not offending or "*" in tokens:
            continue
        results = []
        for rewrite in rewrites:
            edits = with_articles(tokens, real_edits(tokens, plain_tokens(rewrite), offending))
            result = edited(tokens, edits)
            is_civil = not shipped_lexicon().find(result) and (rude | _MINCED_OATHS).isdisjoint(result)
            if is_civil and _is_careful(tokens, offending, edits):
                results.append(tuple(result))
        yield from (Pair(Marked(tokens, frozenset(offending)), result) for result in dict.fromkeys(results))


def _is_careful(tokens: Sequence[str], offending: set[int], edits: list[Edit]) -> bool:
    result = edited(tokens, edits)
    lost = grammar.content_words(
        [tokens[at] for edit in edits for at in range(edit.start, edit.end) if at not in offending]
    )
    added = grammar.content_words([token for edit in edits for token in edit.tokens])
    return (
        len(lost - added - grammar.IDIOM_WORDS) <= (1 if added else 0)
        and len(added - lost) <= 2
        and added <= shipped_lexicon().english
        and any(map(is_word, result))
        and not ("something" in added and any(map(grammar.is_negation, tokens)))
        and count_holes(result) <= count_holes(tokens)
        and all(sum(map(test, result)) == sum(map(test, tokens)) for test in (grammar.is_negation, grammar.is_number))
    )


def rude_words(data: Path) -> frozenset[str]:
    """Words that the Toxic Spans annotators marked in many of their uses."""
    uses: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for text, offsets in corpora.toxic_spans(data):
        for token in tokenize(text):
            uses[token.text] += 1
            # A long span takes in innocent words too.
            marked[token.text] += token.start in offsets and len(offsets) <= 30
    rude = {word for word, count in marked.items() if count >= 3 and count / uses[word] >= 0.3 and len(word) > 2}
    return frozenset(word for word in rude - _TOPIC_WORDS if not grammar.names_group(word))
