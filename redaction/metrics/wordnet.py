"""Which senses a word has, from WordNet's index files. NLTK's reader needs files that Debian's package lacks."""

import re
from pathlib import Path

from redaction.config import Config
from redaction.errors import ModelError

DEBIAN_FOLDER = Path("/usr/share/wordnet")
# WordNet's rules for a regular word's base form: an ending, and what replaces it.
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


class _PartOfSpeech:
    def __init__(self, folder: Path, name: str) -> None:
        index = (folder / f"index.{name}").read_text(encoding="utf-8")
        irregular = (folder / f"{name}.exc").read_text(encoding="utf-8")
        self.release = found[1] if (found := re.search(r"WordNet (\d[\d.]*)", index)) else "unknown"
        self._name = name
        # The licence at the top is indented.
        self._entries = dict(line.split(" ", 1) for line in index.splitlines() if line[:1].strip())
        self._irregular = {form: bases for form, *bases in filter(None, map(str.split, irregular.splitlines()))}
        self._endings = [rule.split(":") for rule in _ENDINGS[name].split()]

    def senses(self, word: str) -> set[str]:
        regular = [word.removesuffix(ending) + base for ending, base in self._endings if word.endswith(ending)]
        forms = (word, *self._irregular.get(word, regular))
        entries = [self._entries[form].split() for form in forms if form in self._entries]
        # An entry's second field counts the senses that it ends with.
        return {f"{self._name}.{sense}" for fields in entries for sense in fields[-int(fields[1]) :]}


class WordNet:
    def __init__(self, folder: Path) -> None:
        try:
            self._parts = [_PartOfSpeech(folder, name) for name in _ENDINGS]
        except (OSError, ValueError) as error:
            raise ModelError(
                f"WordNet can't be read from {folder}. Set REPHRAIN_WORDNET to the folder that holds index.noun."
                f" ({error})"
            ) from error
        self.name = f"wordnet-{self._parts[0].release}"

    def senses(self, word: str) -> set[str]:
        return {sense for part in self._parts for sense in part.senses(word)}


def find_wordnet(config: Config) -> WordNet | None:
    if config.wordnet:
        return WordNet(config.wordnet)
    return WordNet(DEBIAN_FOLDER) if (DEBIAN_FOLDER / "index.noun").is_file() else None
