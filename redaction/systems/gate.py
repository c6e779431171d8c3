"""The tests of a rewritten sentence. `auto` shows only what passes; research systems warn of what fails."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import regex

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.lexicon import shipped_lexicon
from redaction.results import Fault, Scores
from redaction.text import grammar
from redaction.text.diff import changed_ranges
from redaction.text.holes import count_holes, cuts_what_is_needed
from redaction.text.tokens import Kind

_MOST_WORDS_LOST, _MOST_WORDS_LOST_WITH_AN_INSULT = 1, 2
_MOST_WORDS_ADDED = 3
_PRAISE = frozenset("good better best great nice smart smarter clever intelligent wise sensible right amazing".split())
_BLAME = frozenset("bad poor terrible awful horrible wrong".split())
_STRESS = frozenset("single extremely seriously truly whole actual actually even wow oh please".split())
_CONDITIONS = frozenset(["if", "unless", "whether"])
_MOST_OFFENCE_LEFT = 0.4
_LEAST_FLUENCY = 0.15
_LEAST_MEANING = 0.5
_UNITS = frozenset("$€£%")
_STYLING = regex.compile(r"[*_~]+|\|\||>!|!<|[<\[]/?(?:b|i|u|s|em|strong)[>\]]")


def faults(source: Sentence, rewrite: Analysis) -> Iterator[Fault]:
    return (fault for fault, fails in _TESTS.items() if fails(source, rewrite))


def first_fault(source: Sentence, rewrite: Analysis) -> Fault | None:
    return next(faults(source, rewrite), None)


def faults_of_scores(scores: Scores) -> list[Fault]:
    failed = {
        Fault.STILL_OFFENDS: round(1 - scores.civility, 3) > _MOST_OFFENCE_LEFT,
        Fault.LOSES_THE_POINT: scores.meaning < _LEAST_MEANING,
        Fault.READS_BADLY: scores.fluency < _LEAST_FLUENCY,
    }
    return [fault for fault, fails in failed.items() if fails]


def _loses_a_piece(source: Sentence, rewrite: Analysis) -> bool:
    """A word that the site allows is set aside too, and a rewrite may bring one in."""
    before = _set_aside([source])
    return before != [piece for piece in _set_aside(rewrite.sentences) if piece in before or not piece.isalpha()]


def _changes_a_number(source: Sentence, rewrite: Analysis) -> bool:
    before, after = (
        [token for token in tokens if grammar.is_number(token) or token in _UNITS]
        for tokens in (_innocent(source), rewrite.plain)
    )
    # Nobody is counting in "give two shits".
    is_idiom = any(source.plain[max(0, index - 1)] == "two" for index in source.offending)
    return before != after and not (is_idiom and [token for token in before if token != "two"] == after)


def _loses_a_name(source: Sentence, rewrite: Analysis) -> bool:
    """Any first word may have a capital, so it counts as a name only if it is rare or the subject of "is"."""
    is_shouted = source.text.isupper()
    names = {
        token.text
        for index, token in enumerate(source.visible)
        if index not in source.offending
        and source.as_typed(token)[0].isupper()
        and not is_shouted
        and (index or token.text not in shipped_lexicon().english or source.plain[1:2] in {("is",), ("was",)})
    }
    groups = {word for word in _innocent(source) if grammar.names_group(word)} - {"man"}
    return not (grammar.content_words(names) | groups) - grammar.IDIOM_WORDS <= set(rewrite.plain)


def _changes_a_negation(source: Sentence, rewrite: Analysis) -> bool:
    before = sum(map(grammar.is_negation, _innocent(source)))
    after = sum(map(grammar.is_negation, rewrite.plain))
    if after < before:
        # "No shit" denies nothing.
        idioms = sum(source.plain[index - 1 : index + 1] == ("no", "shit") for index in source.offending)
        return after + idioms < before
    # "Not good" may stand for a swear word, but never for mere emphasis, and never on top of another "not".
    return after > before and (after > 1 or "never" in rewrite.plain or _is_only_emphasis(source))


def _loses_the_point(source: Sentence, rewrite: Analysis) -> bool:
    lost = grammar.content_words(_innocent(source)) - grammar.IDIOM_WORDS - set(rewrite.plain)
    most = 0 if _is_only_emphasis(source) else _MOST_WORDS_LOST_WITH_AN_INSULT if source.insults else _MOST_WORDS_LOST
    # Without its "if", what the author doubted becomes what they claim.
    loses_a_condition = not _CONDITIONS.intersection(_innocent(source)) <= set(rewrite.plain)
    return len(lost) > most or loses_a_condition or not any(token[0].isalnum() for token in rewrite.plain)


def _adds_a_claim(source: Sentence, rewrite: Analysis) -> bool:
    added, english = grammar.content_words(rewrite.plain) - set(source.plain), shipped_lexicon().english
    return (
        len(added) > _MOST_WORDS_ADDED + len(source.verdict.findings) - 1
        or (_only_stresses_the_next_word(source) and not added <= _STRESS | grammar.INTENSIFIERS)
        or any(word.removesuffix("ly") not in english for word in added - english)
        or any(map(grammar.names_group, added - {"man", "men", "woman", "women", "girl", "girls"}))
    )


def _changes_the_stance(source: Sentence, rewrite: Analysis) -> bool:
    """An insult must not turn to praise, nor mere emphasis to blame."""
    added = set(rewrite.plain) - set(source.plain)
    # "Hell, even I knew" is not amazed.
    if source.plain[0] == "hell" and "wow" in added:
        return True
    if _is_only_emphasis(source):
        return not _BLAME.isdisjoint(added)
    is_denied = any(map(grammar.is_negation, added)) or not added.isdisjoint({"less", "least"})
    return source.insults and not is_denied and not _PRAISE.isdisjoint(added)


def _leaves_a_hole(source: Sentence, rewrite: Analysis) -> bool:
    cuts = [(start, end) for start, end, new, new_end in changed_ranges(source.plain, rewrite.plain) if new == new_end]
    return count_holes(rewrite.plain) > count_holes(source.plain) or any(
        cuts_what_is_needed(source.plain, start, end) for start, end in cuts
    )


def _still_offends(source: Sentence, rewrite: Analysis) -> bool:
    """A word that offended is not let through because it seems milder in its new company."""
    before, after = Counter(_innocent(source)), Counter(rewrite.plain)
    suspects = {source.plain[index] for index in source.offending} | (after.keys() - before.keys())
    return rewrite.score > _MOST_OFFENCE_LEFT or any(
        after[word] > before[word] and shipped_lexicon().lists(word) for word in suspects
    )


def _is_only_emphasis(sentence: Sentence) -> bool:
    return grammar.INTENSIFIERS.issuperset(sentence.plain[index] for index in sentence.offending)


def _only_stresses_the_next_word(sentence: Sentence) -> bool:
    """As in "a fucking accent", which is not a strong one."""
    following = [sentence.plain[finding.end : finding.end + 1] for finding in sentence.verdict.findings]
    return _is_only_emphasis(sentence) and all(map(grammar.content_words, following))


def _innocent(sentence: Sentence) -> list[str]:
    return [token for index, token in enumerate(sentence.plain) if index not in sentence.offending]


def _set_aside(sentences: Iterable[Sentence]) -> list[str]:
    """Links, mentions, code, emoji and markup. Bold or italics may go with the word that they stressed."""
    pieces = (
        sentence.as_typed(token)
        for sentence in sentences
        for token in sentence.tokens
        if token.kind in {Kind.ASIDE, Kind.DECORATION}
    )
    return [piece for piece in pieces if not _STYLING.fullmatch(piece)]


_TESTS: dict[Fault, Callable[[Sentence, Analysis], bool]] = {
    Fault.LOSES_A_PIECE: _loses_a_piece,
    Fault.CHANGES_A_NUMBER: _changes_a_number,
    Fault.LOSES_A_NAME: _loses_a_name,
    Fault.CHANGES_A_NEGATION: _changes_a_negation,
    Fault.LOSES_THE_POINT: _loses_the_point,
    Fault.CHANGES_THE_STANCE: _changes_the_stance,
    Fault.ADDS_A_CLAIM: _adds_a_claim,
    Fault.LEAVES_A_HOLE: _leaves_a_hole,
    Fault.STILL_OFFENDS: _still_offends,
}
