"""The recipe for `english.txt`: the words that people commonly write in English comments."""

from collections import Counter
from pathlib import Path

from redaction.text.tokens import Kind, plain_tokens, tokenize
from redaction.training import corpora, relabelled

_LEAST_USES = 3
# Every pair of letters turns up as somebody's initials, so a short word has to be common.
_LEAST_USES_IF_SHORT = 120


def build_vocabulary(data: Path, output: Path) -> None:
    counts: Counter[str] = Counter()
    for text in (*corpora.goemotions(data), *corpora.civil_wiki_talk(data)):
        counts.update({token.text for token in tokenize(text) if token.kind is Kind.WORD})
    # The gate refuses a new word that isn't here, and comments seldom use the likes of "unwise".
    counts.update(word for row in relabelled.rows(data) for _, new in row.edits for word in plain_tokens(new))
    words = [
        word
        for word, uses in counts.items()
        if word.isascii()
        and word.replace("'", "").isalpha()
        and (len(word) > 1 or word in "aiu")
        and uses >= (_LEAST_USES if len(word) > 2 else _LEAST_USES_IF_SHORT)
    ]
    output.mkdir(parents=True, exist_ok=True)
    (output / "english.txt").write_text("\n".join(sorted(words)) + "\n", encoding="utf-8")
