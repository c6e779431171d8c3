"""Reading the files in docker/, as Docker would."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

from tests.webapp.end_to_end.processes import program

CHECKOUT = Path(__file__).parents[2]
PUBLIC_HOST = "rephrain.example.org"


def filled_in():
    """What an admin adds to the example."""
    names = ("REPHRAIN_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD", "REPHRAIN_METRICS_TOKEN")
    return {name: secrets.token_hex(32) for name in names} | {"REPHRAIN_URL": f"https://{PUBLIC_HOST}"}


def compose_config(folder, values, *files):
    """Runs `docker compose config` on a copy of docker/ that has these values in its .env."""
    copy = shutil.copytree(CHECKOUT / "docker", folder / "docker", dirs_exist_ok=True)
    example = (copy / "example.env").read_text()
    (copy / ".env").write_text(re.sub(r"(?m)^(\w+)=$", lambda line: line[0] + values.get(line[1], ""), example))
    options = [word for name in ("compose.yaml", *files) for word in ("--file", name)]
    bare = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME")}
    command = [*_compose(), *options, "config", "--format", "json"]
    return subprocess.run(command, cwd=copy, env=bare, capture_output=True, text=True)


def compose_model(folder, *files):
    run = compose_config(folder, filled_in(), *files)
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


def _compose():
    if shutil.which("docker") and subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0:
        return ["docker", "compose"]
    return [program("docker-compose", "it with `make compose`", Path(sys.prefix, "compose", "bin"))]


def dockerfile_stages():
    """Each stage's instructions, as pairs of a keyword and the rest of its line."""
    text = (CHECKOUT / "docker" / "Dockerfile").read_text()
    return [re.findall(r"(?m)^([A-Z]+) (.*)$", stage) for stage in re.split(r"(?m)^FROM .*$", text)[1:]]


def instructions(stage, keyword):
    return [rest for word, rest in stage if word == keyword]


def image_environment():
    return dict(pair.split("=", 1) for line in instructions(dockerfile_stages()[-1], "ENV") for pair in line.split())


def build_context():
    """The names that .dockerignore lets through, having shut out everything."""
    patterns = [line for line in (CHECKOUT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    assert patterns[0] == "*"
    return [pattern[1:] for pattern in patterns if pattern.startswith("!")]
