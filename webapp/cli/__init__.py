"""The `rephrain` command."""

import sys

INTERRUPTED = 130


def main() -> None:
    """Run the command, and end any failure that has a known cause with one line instead of a traceback."""
    try:
        # Imported here so that Ctrl-C while they load is quiet too.
        from redaction.errors import RephrainError
        from webapp.cli.app import app
        from webapp.cli.terminal import one_line

        try:
            app(prog_name="rephrain")
        except (RephrainError, OSError) as error:
            sys.exit(f"rephrain: {one_line(str(error))}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
