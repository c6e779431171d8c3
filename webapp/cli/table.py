"""The readable table, made one row at a time so that it can stream."""

from rich.console import Group
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from redaction import explanations
from redaction.results import Check, Fault, Result, Status
from webapp.cli.terminal import printable

CLEAN, OFFENSIVE, REWRITTEN, FOR_A_PERSON, NOT_CHECKED = "clean", "offensive", "rewritten", "needs human", "not checked"
WARNED = "warned"
COLOURS = {
    CLEAN: "green",
    OFFENSIVE: "red",
    REWRITTEN: "cyan",
    WARNED: "yellow",
    FOR_A_PERSON: "yellow",
    NOT_CHECKED: "yellow",
}
UNCHECKED_CHARS_SHOWN = 300
SPAN_CHARS_SHOWN = 60


def verdict(answer: Check | Result) -> str:
    if answer.offensive is None:
        return NOT_CHECKED
    if isinstance(answer, Check):
        return OFFENSIVE if answer.offensive else CLEAN
    if _warnings(answer):
        return WARNED
    return {Status.CLEAN: CLEAN, Status.REWRITTEN: REWRITTEN, Status.NEEDS_HUMAN: FOR_A_PERSON}[answer.status]


def table_row(number: int, answer: Check | Result) -> Group:
    """The first row comes with the header. Comments go in as `Text`, which is never read as markup."""
    table = Table(box=None, expand=True, show_header=number == 1, pad_edge=False)
    table.add_column("#", justify="right", width=5, overflow="fold")
    table.add_column("Result", width=len(FOR_A_PERSON))
    table.add_column("Score", width=5)
    table.add_column("Comment", ratio=1, overflow="fold")
    table.add_column("Found" if isinstance(answer, Check) else "Rewrite", ratio=1, overflow="fold")
    name = verdict(answer)
    score = "" if answer.score is None else f"{answer.score:.2f}"
    table.add_row(str(number), Text(name, COLOURS[name]), score, _comment(answer), _details(answer))
    return Group(table, Rule(style="dim"))


def _comment(answer: Check | Result) -> Text:
    if answer.offensive is None:
        return Text(_shortened(answer.text, UNCHECKED_CHARS_SHOWN))
    shown, position = Text(), 0
    for span in sorted(answer.spans, key=lambda span: span.start):
        start = max(position, span.start)
        shown.append(printable(answer.text[position:start]))
        position = max(position, span.end)
        shown.append(printable(answer.text[start:position]), "bold red")
    return shown.append(printable(answer.text[position:]))


def _details(answer: Check | Result) -> Text:
    lines = []
    if isinstance(answer, Check):
        finds = ((span.category, answer.text[span.start : span.end]) for span in answer.spans)
        lines += [Text(f"{category}: {_shortened(words, SPAN_CHARS_SHOWN)}") for category, words in finds]
    elif answer.rewrite is not None:
        lines.append(Text(printable(answer.rewrite)))
        lines += [Text(f"Warning: {explanations.FAULTS[fault]}", "yellow") for fault in _warnings(answer)]
    if answer.reason:
        lines.append(Text(explanations.REASONS[answer.reason], "yellow"))
    lines += [Text(f"Note: {explanations.NOTES[note]}", "dim") for note in answer.notes]
    return Text("\n").join(lines)


def _warnings(result: Result) -> list[Fault]:
    return result.candidates[0].warnings if result.candidates else []


def _shortened(text: str, most: int) -> str:
    return printable(text if len(text) <= most else f"{text[:most]}…")
