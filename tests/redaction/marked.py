"""Sentences whose offence is given in [brackets], for testing the steps that come after detection."""

import re

from redaction import Category, Source
from redaction.detection.analysis import Finding, Sentence, Verdict
from redaction.text.tokens import tokenize, visible


def marked(line, category=Category.PROFANITY):
    text = re.sub(r"\[([^\[\]]*)\](?!\()", r"\1", line)
    tokens = tokenize(text)
    findings = []
    for count, match in enumerate(re.finditer(r"\[([^\[\]]*)\](?!\()", line)):
        start = match.start() - 2 * count
        inside = [at for at, token in enumerate(visible(tokens)) if start <= token.start < start + len(match[1])]
        findings.append(Finding(inside[0], inside[-1] + 1, category, Source.WORD_LIST))
    return Sentence(text, tokens, "en", Verdict(0.9, tuple(findings)))
