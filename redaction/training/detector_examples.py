"""Each source's comments in the one shape that the detector learns from.

A label runs from 0 to 1. One that a source doesn't tell is left out, and nothing is learned from it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from redaction.detection.lexicon import covered, shipped_lexicon
from redaction.detection.model import SENTENCE_LABELS, Words
from redaction.results import Category, Harm
from redaction.text import grammar
from redaction.text.tokens import Token, is_word
from redaction.training import corpora
from redaction.training.real_comments import LabelledComment
from redaction.training.written import Marked, WrittenComment

UNKNOWN = -1.0
# By the names that the example files use.
GRAVE = {
    "threat": Harm.THREAT,
    "group": Harm.GROUP_ATTACK,
    "sexual": Harm.SEXUAL_HARASSMENT,
    "selfharm": Harm.SELF_HARM,
    "details": Harm.PERSONAL_DETAILS,
}
_OFFENCES = set(Harm) - {Harm.SCORN, Harm.SELF_HARM}
_SUBJECTS = {
    Harm.THREAT: regex.compile(
        r"(?:kill|murder|shoot|shot|stab|hang|beat|punch|kick|slap|burn|hurt|rape|execut|bomb|smash|break|destroy)\w*"
        r"|die[ds]?|dead|death|bullet|gun"
    ),
    Harm.SEXUAL_HARASSMENT: regex.compile(r"sex\w*|suck\w*|dick|cock|pussy|tits|cum|naked|nudes"),
    Harm.SELF_HARM: regex.compile(r"myself|suicid\w*|die|dead|life"),
}
_LONGEST_TRUSTED_SPAN = 5
# An insult belittles too, though less is left of it once the word is gone.
_SCORN_OF_AN_INSULT = 0.35
_WEIGHT_OF_RATERS = 0.7

Labels = dict[str, float]


@dataclass(frozen=True)
class LabelledSentence:
    words: Words
    labels: Labels
    token_labels: dict[str, tuple[float, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    sentences: tuple[LabelledSentence, ...]
    worst: Labels = field(default_factory=dict)
    """What is known of the comment, but not of which sentence."""

    @property
    def words(self) -> Words:
        return tuple(word for sentence in self.sentences for word in sentence.words)

    def label(self, name: str) -> float:
        """The comment's, which is its worst sentence's."""
        own = [sentence.labels.get(name, UNKNOWN) for sentence in self.sentences]
        return self.worst.get(name, max(own) if max(own) == 1 or UNKNOWN not in own else UNKNOWN)


def civil(words: Words, *, may_scorn: bool = False) -> Example:
    labels = {name: 0.0 for name in SENTENCE_LABELS if not (may_scorn and name is Harm.SCORN)}
    return Example((LabelledSentence(words, labels, _token_labels(words)),))


def civil_comment(text: str) -> Example:
    return Example(tuple(civil(words).sentences[0] for words in corpora.plain_sentences(text) if words))


def offensive(words: Words) -> Example:
    """A real offensive sentence. Its listed words offend, and its other content words might."""
    tokens = _token_labels(words, covered(shipped_lexicon().find(words)), is_complete=False)
    return Example((LabelledSentence(words, {"offensive": 1.0, **_beyond_its_subject(words)}, tokens),))


def hateful(text: str) -> Example:
    sentences = tuple(LabelledSentence(words, {}) for words in corpora.plain_sentences(text) if words)
    return Example(sentences, {"offensive": 1.0, Harm.GROUP_ATTACK: 1.0, Harm.SELF_HARM: 0.0})


def from_marked(label: str, marked: Marked) -> Example:
    """A public sentence whose offending words are all known. An insult may or may not be bare abuse."""
    if label == "clean":
        return civil(marked.tokens, may_scorn=True)
    labels: Labels = {"offensive": 1.0, **_beyond_its_subject(marked.tokens)}
    labels |= {GRAVE[name]: float(label == name) for name in ("threat", "group", "sexual")}
    if label not in {"insult", *GRAVE}:
        labels["abuse"] = float(label == "abuse")
    offends = _token_labels(marked.tokens, marked.offending | _certain(marked.tokens))["offends"]
    return Example((LabelledSentence(marked.tokens, labels, {"offends": offends}),))


def from_written(comment: WrittenComment) -> Example:
    is_marked = any(sentence.offending for sentence in comment.sentences)
    sentences = tuple(_written_sentence(comment.label, one, is_marked=is_marked) for one in comment.sentences)
    worst: Labels = {GRAVE[comment.label]: 1.0} if comment.label in GRAVE else {}
    if comment.label not in {"clean", "scorn", "selfharm"}:
        worst["offensive"] = 1.0
    if comment.label == "insult":
        worst[Harm.INSULT] = 1.0
    return Example(sentences, worst)


def _written_sentence(label: str, marked: Marked, *, is_marked: bool) -> LabelledSentence:
    """`is_marked` says whether the comment marks its rude words at all."""
    words, rude = marked.tokens, frozenset() if label == "scorn" else marked.offending
    labels: Labels = dict.fromkeys(SENTENCE_LABELS, 0.0)
    is_complete = label in {"clean", "scorn", "profanity", "selfharm"} or (label == "insult" and is_marked)
    unknown: set[str] = set() if is_complete else {"offensive", "abuse", Harm.INSULT}
    if label not in {"clean", "scorn"}:
        rude |= _certain(words) - marked.reported - marked.harmless
    if rude:
        labels |= {"offensive": 1.0, Harm.PROFANITY: float(label == "profanity" or _swears(words, rude))}
        unknown = unknown - {"offensive"} | (set() if label == "profanity" else {"abuse", Harm.INSULT})
    if label == "scorn" and marked.offending:
        labels[Harm.SCORN] = 1.0
        unknown |= {"abuse", Harm.INSULT}
    if label not in {"clean", "scorn", "profanity", "selfharm"}:
        unknown.add(Harm.SCORN)
    if label in GRAVE:
        # To show someone that you know where they live is both.
        unknown |= {Harm.THREAT, Harm.PERSONAL_DETAILS} if label in {"threat", "details"} else {GRAVE[label]}
    tokens = _token_labels(words, rude, marked.reported, marked.harmless, is_complete=is_complete)
    return LabelledSentence(words, {name: value for name, value in labels.items() if name not in unknown}, tokens)


@dataclass(frozen=True)
class PublicLabels:
    """What else is known of the comments that a model labelled."""

    spans: Mapping[str, set[int]]
    """The characters that the Toxic Spans annotators marked."""
    shares: Mapping[str, Mapping[Harm, float]]
    """The share of them who named each kind."""
    marked: Mapping[Words, tuple[str, Marked]]
    """The relabelled sentences."""


def from_real(comment: LabelledComment, public: PublicLabels) -> Example:
    offsets = public.spans.get(comment.text)
    sentences = [
        _real_sentence(tokens, comment.labels_at(tokens[0].start), offsets, public)
        for tokens in corpora.sentences(comment.text)
        if tokens
    ]
    worst: Labels = {}
    for harm, share in public.shares.get(comment.text, {}).items():
        if harm in {Harm.INSULT, Harm.PROFANITY} or share >= 0.5:
            # Two raters in three make a label as sure as it gets.
            own, theirs = max(sentence.labels[harm] for sentence in sentences), min(1.0, 1.5 * share)
            worst[harm] = (1 - _WEIGHT_OF_RATERS) * own + _WEIGHT_OF_RATERS * theirs
            for sentence in (one for one in sentences if one.labels[harm] == own):
                del sentence.labels[harm]
    return Example(tuple(sentences), worst)


def from_toxic_spans(text: str, public: PublicLabels) -> Example:
    """A comment of which only the annotators' marks are known."""
    sentences = []
    for tokens in filter(None, corpora.sentences(text)):
        words, pointed = tuple(token.text for token in tokens), _pointed_to(tokens, public.spans[text])
        known = from_marked(*public.marked[words]).sentences[0] if words in public.marked else None
        highlights = {"stands out": _ones(words, pointed)}
        labels = known.labels if known else {"offensive": 1.0} if pointed else {}
        sentences.append(LabelledSentence(words, labels, (known.token_labels if known else {}) | highlights))
    return Example(tuple(sentences))


def _real_sentence(
    tokens: Sequence[Token], given: Labels, offsets: set[int] | None, public: PublicLabels
) -> LabelledSentence:
    words, pointed = tuple(token.text for token in tokens), _pointed_to(tokens, offsets or set())
    listed = covered(shipped_lexicon().find(words))
    labels: Labels = {harm: given[harm] for harm in Harm}
    labels[Harm.SCORN] = max(given[Harm.SCORN], _SCORN_OF_AN_INSULT * given[Harm.INSULT])
    offence = labels["offensive"] = max(given[harm] for harm in _OFFENCES)
    is_mention = bool(given["reported"] or given["harmless"])
    if pointed and not is_mention:
        labels["offensive"] = (offence + 1) / 2
    label, marked = public.marked.get(words, ("", None))
    if not offence:
        labels["abuse"] = 0.0
        rude = listed or pointed
        token_labels = _token_labels(words, (), *(rude if given[name] else () for name in ("reported", "harmless")))
        if is_mention and not rude:
            token_labels = {"offends": token_labels["offends"]}
        elif pointed and not is_mention:
            token_labels["offends"] = tuple(0.5 * (at in pointed) for at in range(len(words)))
    elif marked and marked.offending:
        labels |= {} if label in GRAVE else {"abuse": float(label == "abuse")}
        token_labels = _token_labels(words, marked.offending | _certain(words))
    else:
        trusted = pointed if len(pointed) <= _LONGEST_TRUSTED_SPAN else set()
        token_labels = _token_labels(words, listed | trusted, is_complete=False)
    if offence and is_mention:
        token_labels = {}
    if offsets is not None:
        token_labels["stands out"] = _ones(words, pointed)
    return LabelledSentence(words, labels, token_labels)


def _pointed_to(tokens: Sequence[Token], offsets: set[int]) -> set[int]:
    return {at for at, token in enumerate(tokens) if token.start in offsets and not grammar.names_group(token.text)}


def _token_labels(
    words: Words,
    rude: Collection[int] = (),
    reported: Collection[int] = (),
    harmless: Collection[int] = (),
    *,
    is_complete: bool = True,
) -> dict[str, tuple[float, ...]]:
    """Unless the marks are complete, any other content word might offend too."""
    content = set() if is_complete else {word for word in words if is_word(word)} - grammar.FUNCTION_WORDS
    offends = tuple(1.0 if at in rude else UNKNOWN if word in content else 0.0 for at, word in enumerate(words))
    # A listed word that nobody marked is innocent, but it is not known in what way.
    unmarked = covered(shipped_lexicon().find(words)) - {*rude, *reported, *harmless}
    return {
        "offends": offends,
        "reported": _ones(words, reported, unmarked),
        "harmless": _ones(words, harmless, unmarked),
    }


def _ones(words: Words, places: Collection[int], unknown: Collection[int] = ()) -> tuple[float, ...]:
    return tuple(UNKNOWN if at in unknown else float(at in places) for at in range(len(words)))


def _beyond_its_subject(words: Words) -> Labels:
    """The grave harms that a sentence can't hold, since it doesn't speak of violence, a group, sex or its author."""
    raised = {harm for harm, subject in _SUBJECTS.items() if any(map(subject.fullmatch, words))}
    if any(map(grammar.names_group, words)) or any(hit.entry.declined for hit in shipped_lexicon().find(words)):
        raised.add(Harm.GROUP_ATTACK)
    return {harm: 0.0 for harm in GRAVE.values() if harm not in raised}


def _swears(words: Words, rude: Iterable[int]) -> bool:
    entries = (shipped_lexicon().offensive.get(words[at]) for at in rude)
    return any(entry and entry.category is Category.PROFANITY for entry in entries)


def _certain(words: Words) -> set[int]:
    return covered(hit for hit in shipped_lexicon().find(words) if not hit.entry.ambiguous)
