from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection

from redaction.errors import ConfigError


def migrate() -> None:
    """Makes the database, or brings it up to date."""
    try:
        lift_time_limit()
        call_command("migrate", verbosity=0)
    except OperationalError as error:
        setting = "DATABASE_URL" if settings.DATABASE_URL else "REPHRAIN_HOME"
        raise ConfigError(f"The database can't be opened. Check {setting}. It said: {error}") from None


def lift_time_limit() -> None:
    """Lets this thread's statements take as long as they need, until its connection closes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET statement_timeout = 0")
