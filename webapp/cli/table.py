"""The readable table, made one row at a time so that it can stream."""

from itertools import pairwise

from rich.console import Group
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from redaction import explanations
from redaction.results import Category, Check, Fault, Result, Span, Status
from webapp.cli.terminal import printable
from webapp.core.answers import (
    LIKELY,
    Answer,
    is_at_risk,
    is_english,
    shown_harms,
    shown_score,
    shown_scorn,
    shown_spans,
)

CLEAN, OFFENSIVE, REWRITTEN, FOR_A_PERSON, NOT_CHECKED = "clean", "offensive", "rewritten", "needs human", "not checked"
WARNED, NOT_ENGLISH, AT_RISK = "warned", "not English", "at risk"
COLOURS = {
    CLEAN: "green",
    OFFENSIVE: "red",
    REWRITTEN: "cyan",
    WARNED: "yellow",
    FOR_A_PERSON: "yellow",
    NOT_CHECKED: "yellow",
    NOT_ENGLISH: "yellow",
    AT_RISK: "blue",
}
SPAN_STYLES = {Category.SCORN: "underline", Category.SELF_HARM: "blue"}
UNCHECKED_CHARS_SHOWN = 300
SPAN_CHARS_SHOWN = 60


def verdict(answer: Answer) -> str:
    if answer.offensive is None:
        return NOT_CHECKED
    if is_at_risk(answer):
        return AT_RISK
    nothing_found = CLEAN if is_english(answer) else NOT_ENGLISH
    if isinstance(answer, Check):
        return OFFENSIVE if answer.offensive else nothing_found
    if _warnings(answer):
        return WARNED
    return {Status.CLEAN: nothing_found, Status.REWRITTEN: REWRITTEN, Status.NEEDS_HUMAN: FOR_A_PERSON}[answer.status]


def table_row(number: int, answer: Answer) -> Group:
    """The first row comes with the header. Comments go in as `Text`, which is never read as markup."""
    table = Table(box=None, expand=True, show_header=number == 1, pad_edge=False)
    table.add_column("#", justify="right", width=5, overflow="fold")
    table.add_column("Result", width=len(FOR_A_PERSON))
    table.add_column("Score", width=5)
    table.add_column("Comment", ratio=1, overflow="fold")
    table.add_column("Found" if isinstance(answer, Check) else "Rewrite", ratio=1, overflow="fold")
    name = verdict(answer)
    score = "" if (figure := shown_score(answer)) is None else f"{figure:.2f}"
    table.add_row(str(number), Text(name, COLOURS[name]), score, _comment(answer), _details(answer))
    return Group(table, Rule(style="dim"))


def _comment(answer: Answer) -> Text:
    if answer.offensive is None:
        return Text(_shortened(answer.text, UNCHECKED_CHARS_SHOWN))
    spans, shown = _finds(answer), Text()
    # Piece by piece, since spans overlap and spelling out a control character moves the offsets.
    for start, end in pairwise(sorted({0, len(answer.text), *(at for span in spans for at in (span.start, span.end))})):
        styles = {SPAN_STYLES.get(span.category, "bold red") for span in spans if span.start <= start < span.end}
        shown.append(printable(answer.text[start:end]), " ".join(sorted(styles)))
    return shown


def _finds(answer: Answer) -> list[Span]:
    return list(dict.fromkeys([*shown_spans(answer), *shown_scorn(answer)]))


def _details(answer: Answer) -> Text:
    lines = []
    if isinstance(answer, Check):
        finds = ((span.category, answer.text[span.start : span.end]) for span in _finds(answer))
        lines += [Text(f"{category}: {_shortened(words, SPAN_CHARS_SHOWN)}") for category, words in finds]
    elif answer.rewrite is not None:
        lines.append(Text(printable(answer.rewrite)))
        lines += [Text(f"Warning: {explanations.FAULTS[fault]}", "yellow") for fault in _warnings(answer)]
    if answer.reason:
        lines.append(Text(explanations.REASONS[answer.reason], "yellow"))
    if likely := [f"{harm} {probability:.2f}" for harm, probability in shown_harms(answer) if probability >= LIKELY]:
        lines.append(Text(f"Likely: {', '.join(likely)}", "dim"))
    lines += [Text(f"Note: {explanations.NOTES[note]}", "dim") for note in answer.notes]
    return Text("\n").join(lines)


def _warnings(result: Result) -> list[Fault]:
    return result.candidates[0].warnings if result.candidates else []


def _shortened(text: str, most: int) -> str:
    return printable(text if len(text) <= most else f"{text[:most]}…")
