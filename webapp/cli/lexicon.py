"""`rephrain lexicon`: restricted words for one community."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from redaction import Config, InputError
from redaction.files import Cell, Choices, Comment, cell_text, write_table
from redaction.files.columns import choose_column, list_names
from redaction.labels.restricted import restricted_vocabulary
from redaction.labels.suggest import Suggestion, suggest_words
from webapp.cli.comments import Column
from webapp.cli.inputs import HeaderRow, NoHeader, Sheet, choices_of, open_told
from webapp.cli.report import OutputFormat
from webapp.cli.terminal import printable

EXAMPLES = """\
Examples:

  rephrain lexicon suggest removed.csv kept.csv --output words.txt

  rephrain lexicon suggest comments.csv --label status --removed spam --removed abuse

  REPHRAIN_RESTRICTED_WORDS=words.txt rephrain rewrite comments.csv --system rgs
"""
TABLES: dict[str, Literal["csv", "xlsx", "jsonl"]] = {".csv": "csv", ".xlsx": "xlsx", ".jsonl": "jsonl"}
USUAL_REMOVED_LABELS = ("removed", "1", "true", "yes")
GROUP_CAUTION = "A neutral name for a group of people. Restricting it would stop them from speaking of themselves."

app = typer.Typer(help="Fit the restricted words to your community.", epilog=EXAMPLES, no_args_is_help=True)


@app.callback()
def _group() -> None:
    """Without a callback, Typer would drop the name of a group's only command."""


@app.command(epilog=EXAMPLES)
def suggest(
    file: Annotated[
        Path, typer.Argument(metavar="REMOVED", help="The comments that were removed or, with --label, all of them.")
    ],
    kept_file: Annotated[Path | None, typer.Argument(metavar="[KEPT]", help="The comments that were kept.")] = None,
    column: Column = None,
    label: Annotated[
        str | None, typer.Option(metavar="NAME", help="With one file: the column that says which were removed.")
    ] = None,
    removed_labels: Annotated[
        list[str] | None,
        typer.Option(
            "--removed",
            metavar="VALUE",
            help="A label that means removed. Repeat it for several.",
            show_default=", ".join(USUAL_REMOVED_LABELS),
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="The most suggestions to give.")] = 50,
    new: Annotated[bool, typer.Option("--new", help="Leave out what is restricted already.")] = False,
    output_format: Annotated[
        OutputFormat, typer.Option("--format", "-f", help="A table to read, or one line of JSON a suggestion.")
    ] = OutputFormat.TABLE,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", dir_okay=False, help="A .txt, .csv, .xlsx or .jsonl list for REPHRAIN_RESTRICTED_WORDS."
        ),
    ] = None,
    extend: Annotated[
        bool, typer.Option("--extend", help="Also put the words that are restricted now in the output file.")
    ] = False,
    sheet: Sheet = None,
    header_row: HeaderRow = None,
    no_header: NoHeader = False,
) -> None:
    """Propose restricted words: those that are far more common in removed comments than in kept ones.

    Read the suggestions before you use them. They show what was removed, which is not always what offends.
    """
    _check_output(output, extend, [file, kept_file])
    vocabulary = restricted_vocabulary(Config.from_env())
    choices = choices_of(column, sheet, header_row, no_header)
    if kept_file and not (label or removed_labels):
        removed, kept = (_texts(open_told(path, choices).comments()) for path in (file, kept_file))
    elif label and not kept_file:
        removed, kept = _split(file, choices, label, removed_labels or USUAL_REMOVED_LABELS)
    else:
        raise typer.BadParameter("Give two files, of removed and of kept comments, or one file and --label.")
    suggestions = [one for one in suggest_words(removed, kept, vocabulary) if not (new and one.listed)][:top]
    _show(suggestions, output_format)
    if output:
        _write(output, suggestions, vocabulary.entries if extend else [])


def _check_output(output: Path | None, extend: bool, inputs: list[Path | None]) -> None:
    if output is None:
        if extend:
            raise typer.BadParameter("--extend needs --output.")
    elif output.suffix.lower() not in (".txt", *TABLES):
        raise typer.BadParameter(f"The output file's name must end in .txt, {', '.join(TABLES)}.")
    elif output.resolve() in [path.resolve() for path in inputs if path]:
        raise typer.BadParameter("The output file would overwrite the comments.")


def _texts(comments: Iterator[Comment]) -> Iterator[str]:
    for comment in comments:
        if comment.problem:
            typer.echo(f"A row was left out: {printable(comment.problem)}.", err=True)
        else:
            yield comment.text


def _split(file: Path, choices: Choices, label: str, removed: Sequence[str]) -> tuple[Iterator[str], Iterator[str]]:
    """The removed comments and the kept ones. A row with no label is neither."""
    table = open_told(file, choices)
    label = choose_column(table.columns, label, table.name)

    def label_of(row: dict[str, Cell]) -> str:
        return cell_text(row[label]).strip().casefold()

    def labelled(values: set[str]) -> Iterator[str]:
        return _texts(comment for comment in table.comments() if label_of(comment.row) in values)

    found, wanted = set(map(label_of, table.rows())) - {""}, {value.strip().casefold() for value in removed}
    if not found & wanted:
        raise InputError(
            f"No row of {file} has {' or '.join(map(repr, removed))} in the column {label!r}, which holds"
            f" {list_names(sorted(found)) or 'nothing'}. Say with --removed which label means removed."
        )
    return labelled(wanted), labelled(found - wanted)


def _show(suggestions: list[Suggestion], output_format: OutputFormat) -> None:
    if not suggestions:
        typer.echo("No word stands out in the removed comments. More comments may show some.", err=True)
    elif output_format is OutputFormat.JSONL:
        typer.echo("\n".join(json.dumps(asdict(suggestion)) for suggestion in suggestions))
    else:
        Console(highlight=False).print(_table(suggestions))


def _table(suggestions: list[Suggestion]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Word", overflow="fold", max_width=24)
    for name in ("Removed", "Kept", "Odds", "z"):
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column("Listed", no_wrap=True)
    table.add_column("Example", overflow="fold")
    for one in suggestions:
        example = Text(printable(one.example))
        if one.names_group:
            example.append(f"\nCaution: {GROUP_CAUTION}", "yellow")
        figures = f"{one.removed:,}", f"{one.kept:,}", f"{one.odds_ratio:.1f}", f"{one.z:.1f}"
        table.add_row(Text(printable(one.word), "bold"), *figures, "yes" if one.listed else "new", example)
    return table


def _write(output: Path, suggestions: list[Suggestion], present: list[str]) -> None:
    """A name for a group is written as a remark, so that restricting it takes a person's decision."""
    rows: list[dict[str, Cell]] = [
        asdict(one) | {"word": f"# {one.word}" if one.names_group else one.word} for one in suggestions
    ]
    suggested = {row["word"] for row in rows}
    # In a list, a dash between spaces starts a remark.
    rows += [{"word": entry.replace(" - ", "-"), "listed": True} for entry in present if entry not in suggested]
    if not rows:
        typer.echo(f"{output} was not written.", err=True)
        return
    with output.open("wb") as stream:
        if table_format := TABLES.get(output.suffix.lower()):
            write_table(stream, table_format, [field.name for field in fields(Suggestion)], rows)
        else:
            stream.writelines(f"{row['word']}\n".encode() for row in rows)
    typer.echo(f"The list is in {output}. To use it, set REPHRAIN_RESTRICTED_WORDS to that file.", err=True)
    if any(one.names_group for one in suggestions):
        typer.echo("Names of groups start with #, which keeps them unrestricted.", err=True)
