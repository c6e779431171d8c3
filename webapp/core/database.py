from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError

from redaction.errors import ConfigError


def migrate() -> None:
    """Makes the database, or brings it up to date."""
    try:
        call_command("migrate", verbosity=0)
    except OperationalError as error:
        setting = "DATABASE_URL" if settings.DATABASE_URL else "REPHRAIN_HOME"
        raise ConfigError(f"The database can't be opened. Check {setting}. It said: {error}") from None
