"""The commands that run the site. Each imports Django itself, so that the other commands start fast."""

import os
from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. To serve other machines, also set REPHRAIN_URL.")
    ] = "127.0.0.1",
) -> None:
    """Run the site, and print a one-time link that signs you in as its admin.

    The first start downloads and converts the models. With nothing set, comments are kept in SQLite under
    REPHRAIN_HOME and this process does the work. With DATABASE_URL and REDIS_URL set, also run `rephrain worker`
    and `rephrain sweeper`.
    """
    _set_up_django()
    from webapp.serving import run_site

    run_site(host, port)


def worker(
    concurrency: Annotated[
        int, typer.Option(min=1, help="How many processes to run. Each holds its own copy of the models.")
    ] = 1,
) -> None:
    """Check and rewrite the site's comments, in server mode.

    Give it the same DATABASE_URL and REDIS_URL as `rephrain serve`. Run as many as you like, on any machines.
    Without REDIS_URL no worker is needed.
    """
    _set_up_django()
    from webapp.jobs.celery_worker import run_worker

    run_worker(concurrency)


def sweeper() -> None:
    """Do the work that is due by the clock, in server mode.

    It sends webhooks, deletes comments past the retention period, and wakes workers for work that was left. Give it
    the same DATABASE_URL and REDIS_URL as `rephrain serve`. One is enough, and a second does no harm.
    """
    _set_up_django()
    from webapp.jobs.sweeper import run_sweeper

    run_sweeper()


def manage(ctx: typer.Context) -> None:
    """Run one of Django's management commands.

    `rephrain manage sign_in_link` prints a new link for the admin, `rephrain manage invite NAME --role moderator`
    invites someone, and `rephrain manage help` lists the rest.
    """
    _set_up_django()
    from django.core.management import execute_from_command_line

    execute_from_command_line(["rephrain manage", *ctx.args])


def _set_up_django() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    django.setup()
