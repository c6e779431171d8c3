"""Reading one oddly spelled word as the word that it stands for."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import OSA

from redaction.detection.lexicon import Vocabulary

# Cyrillic, Greek and Armenian letters, by the Latin letter that they look like rather than the one they sound like.
_LOOK_ALIKES = str.maketrans("авсԁеһніјкмоԛрѕтυухԝьαβεηικνορτχςϲսօ", "abcdehhijkmoqpstuyxwbabenikvoptxccuo")
_LEET = {
    "0": "ou", "1": "il", "3": "e", "4": "a", "5": "s", "6": "gb", "7": "t", "8": "b", "9": "g",
    "@": "aou", "$": "s", "!": "i", "|": "il", "+": "t", "€": "e", "¢": "c", "¡": "i",
}  # fmt: skip
# 455, $5, 45s, A55, h0, C++ and ids with a long run of digits.
_NUMBER_OR_CODE = re.compile(r"[$€]?[\d*+%]+[a-zA-Z]{0,2}|[A-Z]{1,2}\d+|[a-z]{1,2}\d|[b-z]\d\d|[A-Za-z][+#]+|.*\d{4}.*")
_RUN = re.compile(r"(.)\1*")
_STRETCH = re.compile(r"(.)\1\1+")
_STRESSED_PART = re.compile(r"(\*{1,3})([^\W\d_]+)\1")
_ENDINGS = frozenset(["", "s", "z", "y", "ty", "ed", "er", "ers", "in", "ing"])
_WORDS_REMEMBERED = 50_000
# Stripping a shorter word of its accents can spell another word.
LONG_ENOUGH_TO_BE_NO_ACCIDENT = 6


class Speller:
    def __init__(self, lexicon: Vocabulary) -> None:
        self._lexicon = lexicon
        self._listed = "\n".join(lexicon.words)
        self._insults: dict[str, list[str]] = {}
        for insult in lexicon.insults:
            self._insults.setdefault(insult[0], []).append(insult)
        self.read = lru_cache(maxsize=_WORDS_REMEMBERED)(self._read)

    def first_listed(self, pattern: str) -> str:
        """The commonest listed word that fits, or nothing."""
        match = re.search(f"^{pattern}$", self._listed, re.MULTILINE)
        return match[0] if match else ""

    def corrected(self, raw: str) -> str:
        """The insult that an unknown word is one common slip away from. With a capital, it is more likely a name."""
        word = raw.lower()
        is_known = word in self._lexicon.english or self._lexicon.excuses(word) or self._lexicon.lists(word)
        if is_known or raw.istitle() or not (word.isalpha() and word.isascii()):
            return ""
        return next((insult for insult in self._insults.get(word[0], ()) if _is_a_slip(word, insult)), "")

    def _read(self, raw: str) -> str:
        """The listed word that `raw` spells or, so that the model can read "k1ll", the ordinary word it hides."""
        word = raw.lower().replace("\0", "")
        is_plain = word.isalpha() and word == word.translate(_LOOK_ALIKES) and not _STRETCH.search(word)
        if not word.isascii():
            word = in_ascii(word)
        if word.isalpha():
            listed = "" if self._lexicon.excuses(word) else self._unstretched(word) or self.corrected(raw)
        elif not word or _NUMBER_OR_CODE.fullmatch(raw):
            return ""
        else:
            listed = self._from_leet(word) or self._without_stress(word) or self._from_mask(word)
            listed = listed or self._without_number(word)
        has_latin_letter = any(character.isascii() and character.isalpha() for character in raw)
        return listed or (self._ordinary(word) if has_latin_letter and not is_plain else "")

    def _without_stress(self, word: str) -> str:
        """Markdown shows "s**h**it" with a bold letter."""
        bare = _STRESSED_PART.sub(r"\2", word)
        is_word = self._lexicon.is_certain(bare) or (len(bare) > 3 and bare in self._lexicon.english)
        return bare if bare != word and is_word else ""

    def _without_number(self, word: str) -> str:
        stem = word.rstrip("0123456789")
        listed = self.read(stem) if 3 < len(stem) < len(word) else ""
        return listed if self._lexicon.is_certain(listed) else ""

    def _ordinary(self, word: str) -> str:
        readings = (_STRETCH.sub(shorter, _likeliest_letters(word)) for shorter in (r"\1\1", r"\1"))
        return next((reading for reading in readings if len(reading) > 2 and reading in self._lexicon.english), "")

    def _unstretched(self, word: str) -> str:
        """A doubled letter counts only at the end of an unknown word: "looser" and "Shiite" are no disguises."""
        if _STRETCH.search(word) or (len(word) > 5 and word[-1] == word[-2] and word not in self._lexicon.english):
            return self._from_leet(word)
        return word if self._lexicon.lists(word) else ""

    def _from_leet(self, word: str) -> str:
        """Each character may be any letter that it resembles, and a run of them may be shorter."""
        if not all(character.isalpha() or character in _LEET for character in word):
            return ""
        pattern = "".join(f"[{_LEET.get(run[1], run[1])}]{{1,{len(run[0])}}}" for run in _RUN.finditer(word))
        # Words that are listed by a wildcard can't be searched for, so the likeliest reading is tried against those.
        likeliest = _STRETCH.sub(r"\1", _likeliest_letters(word))
        is_code = sum(map(str.isdigit, word)) > 1 and not self._is_compound(likeliest)
        return self.first_listed(pattern) or (likeliest if self._lexicon.lists(likeliest) and not is_code else "")

    def _is_compound(self, word: str) -> bool:
        """A listed word with an ordinary one or an ending. In a hash, the letters around it spell nothing."""
        english = self._lexicon.english
        return any(
            (not before or before in english) and (after in _ENDINGS or after in english)
            for before, stem, after in map(word.partition, self._lexicon.words)
            if stem
        )

    def _from_mask(self, word: str) -> str:
        """Each symbol may be any letter."""
        letters = sum(map(str.isalpha, word))
        symbols = sum(not character.isalnum() for character in word)
        is_product = symbols == 1 and letters < 3
        is_starred_word = (symbols == 1 or letters > 2) and word.strip("*#%+") in self._lexicon.english and symbols < 3
        if not symbols or is_product or is_starred_word or not (word[0].isalpha() or (word[0] == "*" and letters > 1)):
            return ""
        pattern = "".join(c if c.isalpha() else f"[{_LEET.get(c, 'a-z')}]" if c.isdigit() else "." for c in word)
        # People often type more or fewer stars than the letters they hide.
        if letters > 2 and "*" in word.strip("*"):
            pattern = re.sub(r"\.+", ".{1,4}", pattern)
        return self.first_listed(pattern)


def _is_a_slip(word: str, meant: str) -> bool:
    """Two letters swapped, a letter doubled or left single, or a vowel dropped or mistaken, inside the word."""
    if word[-1] != meant[-1] or OSA.distance(word, meant, score_cutoff=1) != 1:
        return False
    # With another vowel, a short word is usually just another word: "botch", "skunk", "slots".
    if len(word) == len(meant) and len(re.sub("e?s$", "", meant)) < LONG_ENOUGH_TO_BE_NO_ACCIDENT:
        return sorted(word) == sorted(meant)
    return sorted(word) == sorted(meant) or _consonants(word) == _consonants(meant)


def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "", _RUN.sub(r"\1", word))


def in_ascii(word: str) -> str:
    return "".join(c if c in _LEET else anyascii(c) for c in word.lower().translate(_LOOK_ALIKES)).lower()


def _likeliest_letters(word: str) -> str:
    return "".join(_LEET.get(character, character)[0] for character in word)
