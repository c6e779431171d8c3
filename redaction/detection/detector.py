"""Finding offence: undo disguises, split into sentences, then ask the word list and the model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from redaction.detection import verdict
from redaction.detection.analysis import Analysis, Sentence, Verdict
from redaction.detection.disguises import Unmasker
from redaction.detection.language import ENGLISH, languages
from redaction.detection.lexicon import Hit, Lexicon
from redaction.detection.model import Prediction, SpanModel
from redaction.detection.spellings import LONG_ENOUGH_TO_BE_NO_ACCIDENT
from redaction.text import grammar
from redaction.text.sentences import split_sentences
from redaction.text.tokens import Kind, Token, tokenize, visible

# What the model reads in place of a word that is known to be innocent here.
NEUTRAL_WORD = "alex"
# Few of the threats that the model learned from are spelled this way.
_CHAT_SPELLINGS = {"u": "you", "ur": "your", "urself": "yourself", "imma": "i'll", "ima": "i'll"}
_NEVER_BEFORE_A_NAME = grammar.ARTICLES | grammar.POSSESSIVES | grammar.DEGREE_WORDS | grammar.INTENSIFIERS | {"you"}

Predictions = dict[tuple[str, ...], Prediction]


@dataclass(frozen=True)
class Reading:
    """A sentence as the word list has read it."""

    tokens: list[Token]
    language: str
    hits: list[Hit]
    model_input: tuple[str, ...] | None

    def prediction(self, predictions: Predictions) -> Prediction | None:
        return predictions[self.model_input] if self.model_input else None


class Detector:
    def __init__(self, lexicon: Lexicon, model: SpanModel) -> None:
        self.lexicon = lexicon
        self.unmasker = Unmasker(lexicon)
        self.model = model

    def analyse(self, texts: Sequence[str]) -> list[Analysis]:
        comments = [self.read(text, self.unmasker.find(text)) for text in texts]
        predictions = self.predict(reading for readings in comments for reading in readings)
        return [
            Analysis(text, [_sentence(text, reading, predictions) for reading in readings])
            for text, readings in zip(texts, comments, strict=True)
        ]

    def after_replacing(self, wordings: Iterable[str]) -> "Detector":
        """The detector for a comment whose fixed replacements have been made, which takes no offence at those."""
        return self

    def predict(self, readings: Iterable[Reading]) -> Predictions:
        inputs = list(dict.fromkeys(reading.model_input for reading in readings if reading.model_input))
        return dict(zip(inputs, self.model.predict(inputs), strict=True))

    def read(self, text: str, disguised: Iterable[Token]) -> list[Reading]:
        sentences = split_sentences(text, tokenize(text, disguised))
        words = [[token.text for token in tokens if token.kind is Kind.WORD] for tokens in sentences]
        return [
            self.read_sentence(text, tokens, language)
            for tokens, language in zip(sentences, languages(words, self.lexicon), strict=True)
        ]

    def read_sentence(self, text: str, tokens: list[Token], language: str) -> Reading:
        seen = visible(tokens)
        plain = [token.text for token in seen]
        typed = [text[token.start : token.end] for token in seen]
        hits = self.lexicon.find(plain, language)
        if language != ENGLISH:
            # Accents and other alphabets are no disguise here, though stripping them can spell a short English word.
            hits = [
                hit
                for hit in hits
                if typed[hit.start].isascii()
                or len(plain[hit.start]) >= LONG_ENOUGH_TO_BE_NO_ACCIDENT
                or not plain[hit.start].isalpha()
            ]
            return Reading(tokens, language, hits, None)
        names = {hit.start for hit in hits if hit.entry.name and _is_name(typed, hit.start)}
        hits = [_settled(hit, typed, plain) for hit in hits if hit.start not in names]
        innocent = names | self.lexicon.excused(plain)
        model_input = as_model_reads(NEUTRAL_WORD if index in innocent else word for index, word in enumerate(plain))
        has_words = any(token.kind is Kind.WORD for token in seen)
        return Reading(tokens, language, hits, model_input if has_words else None)


def as_model_reads(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(_CHAT_SPELLINGS.get(word, word) for word in words)


def judge(reading: Reading, prediction: Prediction | None) -> Verdict:
    if prediction is None:
        return verdict.by_list_alone(reading.hits)
    judged = verdict.by_list_and_model(visible(reading.tokens), reading.hits, prediction)
    return replace(
        judged, threat=prediction.threat, group=prediction.group, sexual=prediction.sexual, abuse=prediction.abuse
    )


def _sentence(text: str, reading: Reading, predictions: Predictions) -> Sentence:
    return Sentence(text, reading.tokens, reading.language, judge(reading, reading.prediction(predictions)))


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
