"""Public comments that a model has labelled, sentence by sentence. `examples/README.md` gives the format.

The project holds only the labels. The comments come from the training data, by their fingerprints.
"""

import hashlib
from collections.abc import Iterable, Iterator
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


def labelled_among(texts: Iterable[str]) -> Iterator[LabelledComment]:
    lines = {line.partition(" ")[0]: line for line in written.lines("real-comments")}
    for text in dict.fromkeys(texts):
        if line := lines.get(fingerprint(text)):
            entries = ((int(start), int(end), letters) for start, end, letters in _ENTRY.findall(line))
            yield LabelledComment(text, tuple(entries))


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
