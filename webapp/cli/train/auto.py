"""The recipes for the default system's models."""

from typing import Annotated

import typer

from redaction import Config
from redaction.models.runtime import chosen_device
from webapp.cli.train.arguments import Data, Limit, Output

DETECTOR_BASE = "intfloat/e5-small-v2"
# Its last two layers made it no more accurate, only slower.
DETECTOR_LAYERS = 10


def detector(
    data: Data,
    output: Output,
    limit: Limit = None,
    base: Annotated[
        str, typer.Option(help="The BERT-style encoder to start from: a Hugging Face name or a folder.")
    ] = DETECTOR_BASE,
    layers: Annotated[
        int | None, typer.Option(min=1, help="Keep only so many layers: 10 of the default encoder, all of another.")
    ] = None,
) -> None:
    """Train the model that finds offence. Set REPHRAIN_DETECTOR to OUTPUT to use it."""
    from redaction.training.detector import train_detector

    config = Config.from_env()
    layers = layers or (DETECTOR_LAYERS if base == DETECTOR_BASE else None)
    train_detector(data, output, config, base=base, device=chosen_device(config), limit=limit, layers=layers)
    typer.echo(f"The detector is in {output}.")


def rewriter(data: Data, output: Output, limit: Limit = None) -> None:
    """Train the adapter that rewrites sentences. Set REPHRAIN_REWRITER to OUTPUT to use it."""
    from redaction.training.rewriter import train_rewriter

    config = Config.from_env()
    train_rewriter(data, output, config, device=chosen_device(config), limit=limit)
    typer.echo(f"The rewriter is in {output}.")


def judge(data: Data, output: Output, limit: Limit = None) -> None:
    """Train the adapter that scores rewrites. Set REPHRAIN_JUDGE to OUTPUT to use it."""
    from redaction.training.judge import train_judge

    config = Config.from_env()
    train_judge(data, output, config, device=chosen_device(config), limit=limit)
    typer.echo(f"The judge is in {output}.")


def vocabulary(data: Data, output: Output) -> None:
    """Build english.txt, the common words that tell English and its disguises apart, and names.txt."""
    from redaction.training.vocabulary import build_vocabulary

    build_vocabulary(data, output)
    typer.echo(f"The lists are in {output}.")
