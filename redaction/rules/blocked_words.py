"""The words of the block list, as the unmasker needs them to see through disguises."""

from collections.abc import Sequence
from functools import lru_cache

from redaction.detection.spellings import in_ascii
from redaction.rules.automaton import Automaton
from redaction.rules.rules import Rule
from redaction.rules.units import Unit, pattern_units

_WORDS_REMEMBERED = 50_000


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
        self._wildcards = Automaton(([unit], True) for unit in dict.fromkeys(units) if "*" in unit)
        self.lists = self.is_certain = lru_cache(maxsize=_WORDS_REMEMBERED)(self._lists)

    def excuses(self, word: str) -> bool:
        return False

    def as_in_the_rule(self, word: str) -> str:
        """The unmasker reads in ASCII, and a rule may have accents or another alphabet."""
        return self._spellings.get(word, word)

    def _lists(self, word: str) -> bool:
        return word in self._spellings or any(self._wildcards.find([Unit(0, len(word), word, True)]))


def _is_spelled(unit: str) -> bool:
    return sum(map(str.isalpha, unit)) > 1
