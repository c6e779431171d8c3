"""A whole installation in either mode, whose processes can be killed and started again."""

import os
import secrets
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

from tests.webapp.end_to_end.client import Client
from tests.webapp.end_to_end.processes import REPHRAIN, free_port, postgresql_cluster, redis, rephrain

SIGN_IN_LINK = r"http://\S+/sign-in/\S+/"


class Service:
    """One line of a supervisor's configuration. Each run has a log of its own."""

    def __init__(self, folder, name, launch):
        self.folder, self.name, self.launch = folder, name, launch
        self.runs = 0
        self._run = ExitStack()

    def start(self):
        """Stops the last run first, if that is still going."""
        self.stop()
        self.runs += 1
        self.process = self._run.enter_context(self.launch(self.folder / f"{self.name}-{self.runs}.log"))

    def stop(self):
        self._run.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


@dataclass
class Installation:
    client: Client
    web: Service
    environment: dict
    postgresql: Service | None = None
    redis: Service | None = None
    worker: Service | None = None
    sweeper: Service | None = None

    def restart_web(self):
        self.web.start()
        self.web.process.wait_for_line(SIGN_IN_LINK)


@contextmanager
def embedded_mode(folder, **settings):
    with _web(folder, settings) as (web, client):
        yield Installation(client, web, settings)


@contextmanager
def server_mode(folder, *, fsync=False, **settings):
    with ExitStack() as stack:
        start, redis_port = stack.enter_context, free_port()
        database_url, launch_postgresql = start(postgresql_cluster(fsync=fsync))
        environment = {"DATABASE_URL": database_url, "REDIS_URL": f"redis://127.0.0.1:{redis_port}/0", **settings}
        database = start(Service(folder, "postgresql", launch_postgresql))
        broker = start(Service(folder, "redis", partial(redis, redis_port)))
        web, client = start(_web(folder, {**environment, "REPHRAIN_SECRET_KEY": secrets.token_urlsafe(50)}))
        worker, sweeper = (start(elsewhere(folder, command, environment)) for command in ("worker", "sweeper"))
        yield Installation(client, web, environment, database, broker, worker, sweeper)


def elsewhere(folder, command, environment):
    """As on another machine: each run starts with an empty folder, and without the site's secret key."""

    def launch(log):
        return rephrain([command], log, **environment, REPHRAIN_HOME=str(log.with_suffix("")), REPHRAIN_SECRET_KEY="")

    return Service(folder, command, launch)


@contextmanager
def _web(folder, environment):
    environment = {**environment, "REPHRAIN_HOME": str(folder / "home")}
    with Service(folder, "web", partial(rephrain, ["serve", "--port", str(free_port())], **environment)) as web:
        link = web.process.wait_for_line(SIGN_IN_LINK)
        create_key = [*REPHRAIN, "manage", "create_api_key", "Forum"]
        key = subprocess.run(create_key, env=os.environ | environment, check=True, capture_output=True, text=True)
        yield web, Client(link, key.stdout.strip())
