from redaction import Config
from redaction.evaluation.bootstrap import score_of
from redaction.metrics.base import Pair

PAIRS = [
    Pair("This damn bus is late again.", "This bus is late again.", ("The bus is late again.", "This bus is late.")),
    Pair("WHAT a stupid, stupid idea!", "What a poor idea!", ("What a bad idea!",)),
    Pair("He keeps fucking running the red lights", "he runs the red light, he does", ("He keeps running lights",)),
    Pair("The printer is shit and so is the scanner", "The scanner is bad and so is the printer", ("Both are bad",)),
    Pair("Shut the hell up about it", "", ("Please stop talking about it",)),
]
SOURCES, OUTPUTS = [pair.source for pair in PAIRS], [pair.output for pair in PAIRS]
REFERENCES = [[pair.references[0] for pair in PAIRS], [PAIRS[0].references[1], None, None, None, None]]


def scored(kind, pairs=PAIRS, **settings):
    return score_of(kind(Config(**settings)).statistics(pairs), kind.score)
