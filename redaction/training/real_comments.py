"""Public comments that a model has labelled or rewritten whole, or whose rewrites it has rated.

The project holds only the labels and edits, in the formats of `examples/README.md`. The comments come from the training
data, by their fingerprints.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

from redaction.results import Harm
from redaction.training import written

LETTERS = {
    "i": Harm.INSULT,
    "p": Harm.PROFANITY,
    "s": Harm.SCORN,
    "t": Harm.THREAT,
    "g": Harm.GROUP_ATTACK,
    "x": Harm.SEXUAL_HARASSMENT,
    "h": Harm.SELF_HARM,
    "d": Harm.PERSONAL_DETAILS,
    "r": "reported",
    "n": "harmless",
}
_ENTRY = regex.compile(r"(\d+)-(\d+):(\S+)")
_ARGUABLE = 0.5


@dataclass(frozen=True)
class LabelledComment:
    text: str
    entries: tuple[tuple[int, int, str], ...]

    def labels_at(self, offset: int) -> dict[str, float]:
        """Every label of the sentence that holds this character."""
        letters = "".join(letters for start, end, letters in self.entries if start <= offset < end)
        return {
            name: _ARGUABLE if f"{letter}?" in letters else float(letter in letters) for letter, name in LETTERS.items()
        }


@dataclass(frozen=True)
class RewrittenComment:
    text: str
    label: str
    edits: tuple[tuple[int, int, str], ...]

    @property
    def rewrite(self) -> str:
        return _edited(self.text, self.edits)


@dataclass(frozen=True)
class RatedRewrite:
    text: str
    rewrite: str
    ratings: tuple[int, ...]
    """Content, grammar and civility, from 1 to 5."""


def labelled_among(texts: Iterable[str]) -> Iterator[LabelledComment]:
    for text, line in _lines_for(texts, "real-comments"):
        entries = ((int(start), int(end), letters) for start, end, letters in _ENTRY.findall(line))
        yield LabelledComment(text, tuple(entries))


def rewritten_among(texts: Iterable[str]) -> Iterator[RewrittenComment]:
    for text, line in _lines_for(texts, "real-rewrites"):
        label, _, edits = line.partition(" ")
        yield RewrittenComment(text, label, tuple(map(tuple, json.loads(edits or "[]"))))


def rated_among(texts: Iterable[str]) -> Iterator[RatedRewrite]:
    for text, line in _lines_for(texts, "ratings"):
        ratings, _, edits = line.partition(" ")
        yield RatedRewrite(text, _edited(text, json.loads(edits)), tuple(map(int, ratings)))


def _edited(text: str, edits: Sequence[tuple[int, int, str]]) -> str:
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text


def _lines_for(texts: Iterable[str], folder: str) -> Iterator[tuple[str, str]]:
    lines = defaultdict(list)
    for key, line in (line.split(" ", 1) for line in written.lines(folder)):
        lines[key].append(line)
    return ((text, line) for text in dict.fromkeys(texts) for line in lines.get(fingerprint(text), ()))


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
