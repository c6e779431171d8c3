import socket
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from webapp.jobs.models import Kind
from webapp.jobs.presence import alive


class Command(BaseCommand):
    help = "Fails unless a worker, or a sweeper, is running on this machine. It is a container's health check."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=Kind.values)

    def handle(self, *args: Any, kind: str, **options: Any) -> str:
        try:
            is_running = alive(Kind(kind)).filter(name__startswith=f"{socket.gethostname()}:").exists()
        except Error as error:
            raise CommandError(f"The database can't be read: {error}") from None
        if not is_running:
            raise CommandError(f"No {kind} is running on this machine.")
        return f"A {kind} is running."
