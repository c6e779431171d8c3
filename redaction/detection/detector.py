"""Finding offence: undo disguises, split into sentences, then ask the word list and the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redaction.detection import verdict
from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.disguises import Unmasker
from redaction.detection.language import ENGLISH, languages
from redaction.detection.lexicon import Hit, Lexicon
from redaction.detection.model import Prediction, SpanModel
from redaction.text import grammar
from redaction.text.sentences import split_sentences
from redaction.text.tokens import Kind, Token, tokenize, visible

# What the model reads in place of a word that is known to be innocent here.
_NEUTRAL_WORD = "alex"
# Few of the threats that the model learned from are spelled this way.
_CHAT_SPELLINGS = {"u": "you", "ur": "your", "urself": "yourself", "imma": "i'll", "ima": "i'll"}
_LONG_ENOUGH_TO_BE_NO_ACCIDENT = 6
_NEVER_BEFORE_A_NAME = grammar.ARTICLES | grammar.POSSESSIVES | grammar.DEGREE_WORDS | grammar.INTENSIFIERS | {"you"}


@dataclass(frozen=True)
class _Reading:
    """A sentence as the word list has read it."""

    tokens: list[Token]
    language: str
    hits: list[Hit]
    model_input: tuple[str, ...] | None


class Detector:
    def __init__(self, lexicon: Lexicon, model: SpanModel) -> None:
        self._lexicon = lexicon
        self._unmasker = Unmasker(lexicon)
        self._model = model

    def analyse(self, texts: Sequence[str]) -> list[Analysis]:
        comments = [self._read(text) for text in texts]
        inputs = list(dict.fromkeys(one.model_input for readings in comments for one in readings if one.model_input))
        predictions = dict(zip(inputs, self._model.predict(inputs), strict=True))
        return [
            Analysis(text, [_judge(text, reading, predictions) for reading in readings])
            for text, readings in zip(texts, comments, strict=True)
        ]

    def _read(self, text: str) -> list[_Reading]:
        sentences = split_sentences(text, tokenize(text, self._unmasker.find(text)))
        words = [[token.text for token in tokens if token.kind is Kind.WORD] for tokens in sentences]
        return [
            self._read_sentence(text, tokens, language)
            for tokens, language in zip(sentences, languages(words, self._lexicon), strict=True)
        ]

    def _read_sentence(self, text: str, tokens: list[Token], language: str) -> _Reading:
        seen = visible(tokens)
        plain = [token.text for token in seen]
        typed = [text[token.start : token.end] for token in seen]
        hits = self._lexicon.find(plain, language)
        if language != ENGLISH:
            # Accents and other alphabets are no disguise here, though stripping them can spell a short English word.
            hits = [
                hit
                for hit in hits
                if typed[hit.start].isascii()
                or len(plain[hit.start]) >= _LONG_ENOUGH_TO_BE_NO_ACCIDENT
                or not plain[hit.start].isalpha()
            ]
            return _Reading(tokens, language, hits, None)
        names = {hit.start for hit in hits if hit.entry.name and _is_name(typed, hit.start)}
        hits = [_settled(hit, typed, plain) for hit in hits if hit.start not in names]
        innocent = names | self._lexicon.excused(plain)
        model_input = tuple(
            _NEUTRAL_WORD if index in innocent else _CHAT_SPELLINGS.get(word, word) for index, word in enumerate(plain)
        )
        has_words = any(token.kind is Kind.WORD for token in seen)
        return _Reading(tokens, language, hits, model_input if has_words else None)


def _judge(text: str, reading: _Reading, predictions: dict[tuple[str, ...], Prediction]) -> Sentence:
    if reading.model_input:
        prediction = predictions[reading.model_input]
        judged = verdict.by_list_and_model(visible(reading.tokens), reading.hits, prediction)
        judged = replace(judged, threat=prediction.threat, group=prediction.group, sexual=prediction.sexual)
    else:
        judged = verdict.by_list_alone(reading.hits)
    return Sentence(text, reading.tokens, reading.language, judged)


def _is_name(typed: Sequence[str], index: int) -> bool:
    """The model doesn't see capitals, which mark "Dick" out in the middle of an ordinary sentence."""
    before = typed[index - 1].lower() if index else ""
    after = typed[index + 1] if index + 1 < len(typed) else ""
    is_capitalised = typed[index].istitle() and typed[index].replace("'", "").isalpha()
    if not is_capitalised or before in _NEVER_BEFORE_A_NAME or not any(word.islower() for word in typed):
        return False
    return before[-1:].isalnum() or (after.istitle() and len(after) > 3)


def _settled(hit: Hit, typed: Sequence[str], plain: Sequence[str]) -> Hit:
    """Nobody disguises a word that they mean innocently. Initials with dots are no disguise."""
    spelling = typed[hit.start].lower().replace("’", "'").replace(".", "")
    is_disguised = spelling != plain[hit.start] and not (spelling.isalpha() and not spelling.isascii())
    return replace(hit, entry=replace(hit.entry, ambiguous=False, rarely_innocent=False)) if is_disguised else hit
