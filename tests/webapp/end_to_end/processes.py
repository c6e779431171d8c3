"""Real servers for the tests, each on a free loopback port and in a temporary folder."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.webapp.waiting import wait_for

REPHRAIN = [sys.executable, "-c", "from webapp.cli import main; main()"]


@dataclass
class Process:
    popen: subprocess.Popen
    log: Path

    def wait_for_line(self, pattern):
        def find():
            assert self.popen.poll() is None, self.log.read_text()
            return re.search(pattern, self.log.read_text())

        return wait_for(find)[0]

    def kill(self):
        """Ends it and its children with no warning, as a power cut would."""
        self._signal_all(signal.SIGKILL)
        self.popen.wait()

    @contextmanager
    def frozen(self):
        """Its sockets stay open, and nothing answers."""
        self._signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)


@contextmanager
def running(command, log, stop=signal.SIGTERM, **options):
    with log.open("w") as output:
        popen = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    process = Process(popen, log)
    try:
        yield process
    finally:
        popen.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            popen.wait(30)
        process.kill()


def rephrain(arguments, log, **environment):
    """Leases are short, so that a test needn't wait long for a dead worker's to run out."""
    environment = {"REPHRAIN_HOME": str(log.parent / "home"), "REPHRAIN_LEASE_SECONDS": "5", **environment}
    return running([*REPHRAIN, *arguments], log, env=os.environ | environment)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name, package, *other_folders):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, other_folders)]))
    return path or pytest.skip(f"{name} is missing: install {package}")


@contextmanager
def redis(port, log):
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, log, cwd=log.parent) as process:
        process.wait_for_line("Ready to accept connections")
        yield process


@contextmanager
def postgresql(log):
    """Gives the server's URL."""
    with postgresql_cluster() as (url, launch), launch(log):
        yield url


@contextmanager
def postgresql_cluster(*, fsync=False):
    """Gives its URL, and a function that runs its server, given a log."""
    initdb = Path(program("initdb", "postgresql", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve()
    port = free_port()
    # PostgreSQL refuses to run as root, and its own account can't enter pytest's folders.
    with TemporaryDirectory(prefix="rephrain-postgresql-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:
            options["user"] = "postgres"
            shutil.chown(folder, "postgres")
        create = [initdb, "--pgdata=data", "--username=rephrain", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        serve = [initdb.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]

        @contextmanager
        def launch(log):
            with running([*serve, f"--fsync={fsync}"], log, signal.SIGINT, **options) as process:
                process.wait_for_line("ready to accept connections")
                yield process

        yield f"postgresql://rephrain@127.0.0.1:{port}/postgres", launch
