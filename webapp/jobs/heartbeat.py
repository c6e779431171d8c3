import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection

from webapp.jobs.claims import Claim, renew

logger = logging.getLogger(__name__)


@contextmanager
def kept_alive(claim: Claim) -> Iterator[None]:
    """Renews the lease meanwhile, so that it can be short and a long comment is still never taken for a crash."""
    done = threading.Event()
    threading.Thread(target=_beat, args=(claim, done), name="rephrain-heartbeat", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _beat(claim: Claim, done: threading.Event) -> None:
    while not done.wait(settings.LEASE.total_seconds() / 3):
        try:
            renew(claim)
        except Error as error:
            logger.warning("A lease could not be renewed: %s", error)
        finally:
            connection.close()
