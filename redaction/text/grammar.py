"""The small closed classes of English words that the rules rely on."""

from collections.abc import Iterable

import regex


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your ur yo ya his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | _words("this that these those some any every each another such what which")
PERSONS = _words(
    "you u ya ye y'all yall you're youre ur your yourself yourselves he he's hes him she she's shes her they they're"
    " theyre them em"
)
PRONOUNS = PERSONS | _words(
    "i i'm im i've ive i'll i'd me myself we we're we've us it it's that's thats there there's who who's what's"
    " you've you'll you'd himself herself themselves someone somebody anyone everyone one"
)
COPULAS = _words("am is are r was were be been being")
AUXILIARIES = COPULAS | _words("do does did have has had will would can could shall should may might must")
PREPOSITIONS = _words("of to in on at by for with from about as like into out up off over than around down")
CONJUNCTIONS = _words("and or but so if because when while then though")
DEGREE_WORDS = _words(
    "very really so too such quite pretty just absolutely totally completely utterly truly simply more most absolute"
    " total complete utter"
)
FUNCTION_WORDS = DETERMINERS | PRONOUNS | AUXILIARIES | PREPOSITIONS | CONJUNCTIONS | DEGREE_WORDS
# These belong to a swearing idiom, so a rewrite that drops them loses nothing.
IDIOM_WORDS = _words("give gives giving gave given holy piece pieces sake jack flying shut bunch bull")
INTENSIFIERS = _words(
    "fucking fuckin fucken fuckn fking fkin fkn fcking fckin fckn fuking fukin f'ing f'in f'n effing effin feckin"
    " fecking fookin fooking motherfucking motherfuckin goddamn goddamned goddam damn damned bloody sodding"
    " frigging friggin"
)
NUMBER_WORDS = _words(
    "two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand million"
    " billion twice dozen first second third fourth fifth"
)

_NEGATION = regex.compile(
    r"no|not|never|nothing|nobody|none|neither|nor|nowhere|cannot|without|zero|dnt|\w+n't"
    r"|(?:do|does|did|is|are|was|were|ca|wo|would|could|should|have|has|ai)nt"
)
_GROUP = regex.compile(
    r"(?:gay|lesbian|homosexual|bisexual|trans|transgender|black|white|brown|asian|african|arab|latino|hispanic|mexican"
    r"|indian|chinese|native|jew|jewish|muslim|islam|christian|catholic|hindu|sikh|atheist|immigrant|migrant|refugee"
    r"|foreigner|woman|women|man|men|female|male|girl|disabled|deaf)s?"
)
_RUDE_ADJECTIVE = regex.compile(r"stupid|dumb|ignorant|retarded|disgusting|\w+(?:ic|less|tty|ppy|ous)")
_VOWEL_SOUND = regex.compile(
    r"(?!uni(?![mnd])|use|usu|uti|eu|one\b|once|ur[ai])[aeiou]|hour|honest|hono|heir|8|1[18]\b"
)


def content_words(tokens: Iterable[str]) -> set[str]:
    return {token for token in tokens if token[0].isalnum()} - FUNCTION_WORDS


def is_negation(word: str) -> bool:
    return _NEGATION.fullmatch(word) is not None


def is_number(word: str) -> bool:
    return word in NUMBER_WORDS or any(character.isdigit() for character in word)


def is_rude_adjective(word: str) -> bool:
    """Whether a word that is known to offend describes something, as against naming it."""
    return _RUDE_ADJECTIVE.fullmatch(word) is not None


def with_capital_i(word: str) -> str:
    """Capitalises "i" and its contractions, and no other word."""
    return word.capitalize() if word.partition("'")[0] == "i" else word


def article_for(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word) else "a"


def names_group(word: str) -> bool:
    """Whether this is a neutral name for people of some origin, faith, sex or condition."""
    return _GROUP.fullmatch(word) is not None
