"""Workers and sweepers may start before the database does, or before the site has migrated it."""

import time

from django.db import Error, connection

from webapp.core.database import is_migrated

LOOK_AGAIN_SECONDS = 1


def wait_for_database() -> None:
    """Says once what it is waiting for."""
    said = ""
    while awaited := _awaited():
        if awaited != said:
            print(f"Waiting for {awaited}", flush=True)
            said = awaited
        time.sleep(LOOK_AGAIN_SECONDS)


def _awaited() -> str:
    try:
        return "" if is_migrated() else "`rephrain serve` to bring the database up to date."
    except Error as error:
        return f"the database. It said: {' '.join(str(error).split())}"
    finally:
        # A worker's children must not inherit it.
        connection.close()
