"""The image's install steps and the compose file's services, run on this machine in place of containers."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.docker.files import CHECKOUT, build_context, dockerfile_stages, image_environment, instructions
from tests.webapp.end_to_end.processes import free_port, postgresql_cluster, program, running
from tests.webapp.waiting import wait_for

PREFIX = "/opt/rephrain"
PROXY = "127.0.0.2"


def _outside_environment():
    unwanted = ("PYTHONPATH", "DJANGO_SETTINGS_MODULE", "REPHRAIN_HOME")
    return {name: value for name, value in os.environ.items() if name not in unwanted}


def build(folder):
    """Runs the first stage. It borrows this environment's packages and has no index, so each pin must be met here."""
    source, prefix = folder / "source", folder / "rephrain"
    source.mkdir()
    path = os.pathsep.join([str(prefix / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    # pip reads this variable backwards: 0 turns isolation off.
    environment = _outside_environment() | {"PATH": path, "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    for keyword, rest in dockerfile_stages()[0]:
        if keyword == "COPY":
            _copy(rest.split()[0], source)
        elif keyword == "RUN":
            subprocess.run(rest.replace(PREFIX, str(prefix)), shell=True, cwd=source, env=environment, check=True)
            # They go first, as a new environment has an old setuptools of its own.
            borrow = f"import sys; sys.path.insert(0, {sysconfig.get_path('purelib')!r})"
            (next(prefix.glob("lib/*/site-packages")) / "borrowed.pth").write_text(borrow)
    shutil.rmtree(source)
    return prefix


def _copy(name, target):
    context = build_context()
    assert name in (".", *context)
    for path in (CHECKOUT / name for name in (context if name == "." else [name])):
        if path.is_dir():
            shutil.copytree(path, target / path.name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(path, target)


class Stack:
    """Only what a container would supply is changed: host names, ports, folders and the gateway's address."""

    def __init__(self, model, folder, prefix, database_port):
        self.services, self.folder, self.prefix = model["services"], folder, prefix
        self.port, redis_port = free_port(), free_port()
        self.processes = {}
        self._changes = {
            r"@(postgres|redis):": "@127.0.0.1:",
            r"\b8000\b": str(self.port),
            r"\b6379\b": str(redis_port),
            r"\b5432\b": str(database_port),
            re.escape(model["networks"]["default"]["ipam"]["config"][0]["gateway"]): PROXY,
        }

    def start(self, name):
        command = self._as_its_user(name, self.services[name]["command"])
        return running(command, self.folder / f"{name}.log", **self._options(name))

    def run(self, name, *command, **options):
        """As `docker compose exec` does."""
        return subprocess.run(self._as_its_user(name, command), capture_output=True, **self._options(name) | options)

    def is_healthy(self, name):
        kind, *command = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return self.run(name, *command).returncode == 0

    def wait_until_healthy(self, name):
        process = self.processes[name]

        def is_healthy():
            assert process.popen.poll() is None, process.log.read_text()
            return self.is_healthy(name)

        wait_for(is_healthy)

    def _here(self, text):
        for pattern, replacement in self._changes.items():
            text = re.sub(pattern, replacement, text)
        return text

    def _as_its_user(self, name, command):
        command = [self._here(word) for word in command]
        if os.geteuid() != 0 or "build" not in self.services[name]:
            return command
        # Python and the models may lie in root's own folder, so the user may read anything. It can't write there.
        reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
        return ["setpriv", f"--reuid={_user()}", f"--regid={_user()}", "--clear-groups", *reading, *command]

    def _options(self, name):
        home = self.folder / name
        home.mkdir(exist_ok=True)
        if os.geteuid() == 0:
            os.chown(home, _user(), _user())
        folders = [self.prefix / "bin", os.environ["PATH"], *Path("/usr/lib/postgresql").glob("*/bin")]
        # The models that the other tests use stand in for their volume.
        image = {key: value for key, value in image_environment().items() if not value.startswith("/models/")}
        image |= {"PATH": os.pathsep.join(map(str, folders)), "REPHRAIN_HOME": str(home)}
        own = {key: self._here(value) for key, value in self.services[name]["environment"].items()}
        return {"cwd": home, "env": _outside_environment() | image | own}


def _user():
    return int(instructions(dockerfile_stages()[-1], "USER")[-1])


@contextmanager
def up(model, folder):
    program("redis-server", "redis-server")
    with ExitStack() as started:
        url, launch = started.enter_context(postgresql_cluster())
        database = started.enter_context(launch(folder / "postgres.log"))
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {model['services']['postgres']['environment']['POSTGRES_DB']}")
        stack = Stack(model, folder, build(folder), urlsplit(url).port)
        stack.processes["postgres"] = database
        assert stack.is_healthy("postgres")
        for names in (["redis"], ["web"], ["worker", "sweeper"]):
            assert not stack.is_healthy(names[0])
            stack.processes |= {name: started.enter_context(stack.start(name)) for name in names}
            for name in names:
                stack.wait_until_healthy(name)
        yield stack
