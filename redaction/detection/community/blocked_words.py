"""The words of the block list, as the unmasker needs them to see through disguises."""

from collections.abc import Sequence

from redaction.detection.spellings import in_ascii
from redaction.rules.rules import Rule
from redaction.rules.units import pattern_units
from redaction.text.phrases import Phrases


class BlockedWords:
    def __init__(self, rules: Sequence[Rule], english: frozenset[str]) -> None:
        self.english = english
        patterns = [pattern_units(rule.pattern.casefold()) for rule in rules if not rule.case_sensitive]
        # Where a masked word fits several, a whole rule comes before a word of a phrase.
        units = [unit for pattern in sorted(patterns, key=len) for unit in pattern if _is_spelled(unit)]
        stems = dict.fromkeys(unit.replace("*", "") for unit in units)
        self._spellings = {plain: stem for stem in stems if (plain := in_ascii(stem)).isalpha()}
        self._spellings.update((stem, stem) for stem in stems)
        self.words = list(self._spellings)
        self._wildcards = Phrases(([unit], True) for unit in dict.fromkeys(units) if "*" in unit)
        self.insults: list[str] = []

    def excuses(self, word: str) -> bool:
        return False

    def is_slur(self, word: str) -> bool:
        return False

    def as_in_the_rule(self, word: str) -> str:
        """The unmasker reads in ASCII, and a rule may have accents or another alphabet."""
        return self._spellings.get(word, word)

    def is_certain(self, word: str) -> bool:
        return self.lists(word)

    def lists(self, word: str) -> bool:
        return word in self._spellings or bool(self._wildcards.get(word))


def _is_spelled(unit: str) -> bool:
    return sum(map(str.isalpha, unit)) > 1
