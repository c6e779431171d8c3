"""Seeing through leetspeak, masking, spacing, stretched letters and look-alike characters."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import regex
from anyascii import anyascii

from redaction.detection.lexicon import Lexicon
from redaction.text.tokens import Kind, Token

_LONGEST = 80
_LOOK_ALIKES = str.maketrans("авсԁеһніјкмоԛрѕтυуухԝьαβεηικνορτχςϲսօ", "abcdehhijkmoqpstuyyxwbabenikvoptxccuo")
_LEET = {
    "0": "[ou]", "1": "[il]", "3": "e", "4": "a", "5": "s", "6": "[gb]", "7": "t", "8": "b", "9": "g",
    "@": "[aou]", "$": "s", "!": "i", "|": "[il]", "+": "t", "€": "e", "¢": "c", "¡": "i",
}  # fmt: skip
_CHARACTER = r"[\p{L}\p{N}\p{M}\p{Cf}\p{InEnclosedAlphanumerics}\p{InEnclosedAlphanumericSupplement}@$€¢*]"
_CLUMP = regex.compile(rf"{_CHARACTER}++(?:[!¡|+#%&^]++{_CHARACTER}++)*+(?:[#%&^+]++)?")
_SPELLED = regex.compile(r"(?<![\w@$*'’])[\w@$](?:(?:[ .\-_*/·]{1,2}+)[\w@$!*](?![\w'’])){2,}+")
_SPELLED_LETTER = regex.compile(r"[^ .\-_/·]")
_DASHED = regex.compile(r"(?<![\w-])\p{L}{1,8}+[-_]{1,5}+\p{L}{1,8}+(?![\w-])")
_RUN = regex.compile(r"(.)\1*")


class Unmasker:
    """Finds the listed words that are spelled so as to slip past a list."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._listed = "\n".join(lexicon.offensive.words)
        self._reveal = lru_cache(maxsize=50_000)(self._reveal_word)

    def find(self, text: str) -> list[Token]:
        """Each disguised word, as a token that holds its plain spelling. They may overlap."""
        clumps = [match for match in _CLUMP.finditer(text) if len(match[0]) <= _LONGEST]
        return [*self._in_clumps(clumps), *self._split(text, clumps), *self._dashed(text), *self._spelled(text)]

    def _in_clumps(self, clumps: list[regex.Match[str]]) -> Iterator[Token]:
        for clump in clumps:
            # Stars in front open Markdown emphasis, so as many stars behind close it.
            stars = len(clump[0]) - len(clump[0].lstrip("*"))
            raw = clump[0][stars:].removesuffix("*" * stars)
            if (word := self._reveal(raw)) and word != raw.lower():
                yield Token(clump.start() + stars, clump.start() + stars + len(raw), Kind.WORD, word)

    def _split(self, text: str, clumps: list[regex.Match[str]]) -> Iterator[Token]:
        """A word broken in two, as in "fu ck", unless both halves are words of their own."""
        for left, right in pairwise(clumps):
            halves = left[0].lower(), right[0].lower()
            word = "".join(halves)
            if text[left.end() : right.start()] not in {" ", ".", "-", "_"} or self._lexicon.english.issuperset(halves):
                continue
            if len(word) > 3 and f"\n{word}\n" in f"\n{self._listed}\n" and self._is_certain(word):
                yield Token(left.start(), right.end(), Kind.WORD, word)

    def _dashed(self, text: str) -> Iterator[Token]:
        """A word masked with dashes, as in "sh-t" and "f--k"."""
        for match in _DASHED.finditer(text):
            halves = regex.split("[-_]+", match[0].lower())
            if not any(len(half) > 3 and half in self._lexicon.english for half in halves) and len(match[0]) > 3:
                word = self._first_listed(regex.sub("[-_]", ".", match[0].lower()))
                if word and self._is_certain(word) and not self._lexicon.english.issuperset(halves):
                    yield Token(*match.span(), Kind.WORD, word)

    def _spelled(self, text: str) -> Iterator[Token]:
        """Letters set apart, as in "f u c k". The whole run must read as words, so "c l a s s" is safe."""
        for run in _SPELLED.finditer(text):
            letters = list(_SPELLED_LETTER.finditer(text, *run.span()))
            if all(letter[0] == "*" for letter in letters[1::2]):
                letters = letters[::2]
            for start, end, word in self._segment("".join(letter[0] for letter in letters[:_LONGEST])):
                yield Token(letters[start].start(), letters[end - 1].end(), Kind.WORD, word)

    def _segment(self, letters: str) -> list[tuple[int, int, str]]:
        """The reading of `letters` as the fewest words, if it holds a listed one."""
        best: dict[int, list[tuple[int, int, str]]] = {0: []}
        for end in range(1, len(letters) + 1):
            for start in range(max(0, end - 16), end):
                if start in best and (end not in best or len(best[start]) + 1 < len(best[end])):
                    piece = letters[start:end]
                    word = piece.lower() if piece.lower() in self._lexicon.english else self._reveal(piece)
                    if word:
                        best[end] = [*best[start], (start, end, word)]
        words = best.get(len(letters), [])
        return words if any(len(word) > 2 and self._lexicon.lists(word) for _, _, word in words) else []

    def _reveal_word(self, raw: str) -> str | None:
        """The listed word that `raw` spells, if any."""
        word = raw.lower()
        if not word.isascii():
            word = "".join(c if c in _LEET else anyascii(c) for c in word.translate(_LOOK_ALIKES)).lower()
        if not word.isalpha():
            return None if _is_number_or_code(raw) else self._decode(word)
        if self._lexicon.excuses(word):
            return None
        if regex.search(r"(.)\1\1|...(.)\2$", word) and word not in self._lexicon.english:
            stretched = "".join(f"{run[1]}{{1,{len(run[0])}}}" for run in _RUN.finditer(word))
            if listed := self._first_listed(stretched):
                return listed
            squeezed = regex.sub(r"(.)\1\1+", r"\1", word)
            return squeezed if self._lexicon.lists(squeezed) else None
        return word if self._lexicon.lists(word) else None

    def _decode(self, word: str) -> str | None:
        """Read digits and symbols as the letters they resemble, or else symbols as any letter."""
        letters = sum(character.isalpha() for character in word)
        if not regex.search("[*#%&^]", word):
            pattern = "".join(_LEET.get(run[1], regex.escape(run[1])) + f"{{1,{len(run[0])}}}" for run in _RUN.finditer(word))
            plain = "".join(_LEET.get(character, character).lstrip("[")[0] for character in word)
            if listed := self._first_listed(pattern) or (plain if self._lexicon.lists(plain) else None):
                return listed
        symbols = len(regex.findall(r"[^a-z0-9]", word))
        is_footnote_or_product = symbols == 1 and (letters < 3 or word.rstrip("*#%+") in self._lexicon.english)
        if not symbols or not word[0].isalpha() or is_footnote_or_product or len(word) < 3:
            return None
        if any(len(part) > 3 and part not in {"hole", "holes", "bull", "bulls", "mother", "head"} for part in
               regex.split(r"[^a-z]+", word) if part in self._lexicon.english) and symbols == 1:  # fmt: skip
            return None
        exact = "".join(c if c.isalpha() else _LEET.get(c, ".") if c.isdigit() else "." for c in word)
        return self._first_listed(exact) or (self._first_listed(regex.sub(r"\.+", ".{1,4}", exact)) if letters > 2 else None)

    def _first_listed(self, pattern: str) -> str | None:
        match = regex.search(f"^{pattern}$", self._listed, regex.MULTILINE)
        return match[0] if match else None

    def _is_certain(self, word: str) -> bool:
        entry = self._lexicon.offensive.get(word)
        return entry is not None and not entry.ambiguous


def _is_number_or_code(raw: str) -> bool:
    """455, $5, 45s, 5h17, A55 and the like."""
    return regex.fullmatch(r"[$€]?[\d*+%]+(?:[a-zA-Z]\d*|[a-zA-Z]{2})?|[A-Z]{1,2}\d+|[a-z]{1,2}\d|[A-Za-z][+#]+", raw) is not None
