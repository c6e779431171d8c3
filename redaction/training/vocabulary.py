"""The recipe for `english.txt` and `names.txt`: the words that people commonly write, and those with a capital."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from redaction.text.tokens import Kind, plain_tokens, tokenize
from redaction.training import corpora, real_comments, relabelled

_LEAST_USES = 3
# Every pair of letters turns up as somebody's initials, so a short word has to be common.
_LEAST_USES_IF_SHORT = 120
_LEAST_USES_OF_A_NAME, _LEAST_SHARE_WITH_A_CAPITAL = 5, 0.8


def build_vocabulary(data: Path, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for name, words in {"english.txt": _common_words(data), "names.txt": _names(data)}.items():
        (output / name).write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")


def _common_words(data: Path) -> Iterable[str]:
    counts: Counter[str] = Counter()
    for text in (*corpora.goemotions(data), *corpora.civil_wiki_talk(data)):
        counts.update({token.text for token in tokenize(text) if token.kind is Kind.WORD})
    # The rewriter may bring in no word that isn't here, and comments seldom use the likes of "unwise".
    counts.update(word for row in relabelled.rows(data) for _, new in row.edits for word in plain_tokens(new))
    for comment in real_comments.rewritten_among(corpora.comments(data)):
        counts.update(set(plain_tokens(comment.rewrite)) - set(plain_tokens(comment.text)))
    return (
        word
        for word, uses in counts.items()
        if word.isascii()
        and word.replace("'", "").isalpha()
        and (len(word) > 1 or word in "aiu")
        and uses >= (_LEAST_USES if len(word) > 2 else _LEAST_USES_IF_SHORT)
    )


def _names(data: Path) -> Iterable[str]:
    """A sentence's first word tells nothing."""
    uses: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for text in (*corpora.goemotions(data), *corpora.civil_wiki_talk(data), *dict(corpora.offence_kinds(data))):
        for token in (token for sentence in corpora.sentences(text) for token in sentence[1:]):
            if token.kind is Kind.WORD and token.text.isascii() and token.text.isalpha() and len(token.text) > 2:
                uses[token.text] += 1
                capitals[token.text] += text[token.start : token.end].istitle()
    return (
        word
        for word, count in capitals.items()
        if count >= max(_LEAST_USES_OF_A_NAME, _LEAST_SHARE_WITH_A_CAPITAL * uses[word])
    )
