import json
import re

from tests.docker.files import (
    CHECKOUT,
    build_context,
    compose_config,
    compose_model,
    dockerfile_stages,
    image_environment,
    instructions,
)


def test_each_service_is_checked_and_restarted_and_only_the_site_has_a_port(tmp_path):
    services = compose_model(tmp_path)["services"]
    assert set(services) == {"web", "worker", "sweeper", "postgres", "redis"}
    assert all(one["restart"] == "unless-stopped" and one["healthcheck"]["test"] for one in services.values())
    ports = [(name, port["host_ip"]) for name, one in services.items() for port in one.get("ports", ())]
    assert ports == [("web", "127.0.0.1")]
    assert [name for name, one in services.items() if one["environment"].get("REPHRAIN_SECRET_KEY")] == ["web"]


def test_the_example_does_not_run_until_it_is_filled_in(tmp_path):
    run = compose_config(tmp_path, {})
    assert run.returncode != 0
    assert "set it in docker/.env" in run.stderr


def test_the_gpu_variant_changes_only_the_worker(tmp_path):
    services = compose_model(tmp_path, "compose.gpu.yaml")["services"]
    worker = services["worker"]
    assert [name for name, one in services.items() if "deploy" in one] == ["worker"]
    assert worker["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]
    assert (worker["command"], worker["environment"]["REPHRAIN_DEVICE"]) == (["rephrain", "worker"], "cuda")
    assert set(worker["build"]["args"]) <= {line.split("=")[0] for line in instructions(dockerfile_stages()[0], "ARG")}
    python = re.search(r"FROM python:([\d.]+)", (CHECKOUT / "docker" / "Dockerfile").read_text())[1]
    assert f"/python{python}/" in worker["environment"]["LD_LIBRARY_PATH"]


def test_the_image_is_not_root_and_writes_only_to_its_volumes(tmp_path):
    image, web = dockerfile_stages()[-1], compose_model(tmp_path)["services"]["web"]
    assert int(instructions(image, "USER")[-1]) > 0
    assert json.loads(instructions(image, "CMD")[-1]) == web["command"]
    volumes = tuple(volume["target"] for volume in web["volumes"])
    assert all(image_environment()[name].startswith(volumes) for name in ("REPHRAIN_HOME", "REPHRAIN_CACHE", "HF_HOME"))
    assert "docker" not in build_context()


def test_pytorch_is_the_locked_one():
    files = ("docker/Dockerfile", "Makefile", "requirements.txt")
    assert len({re.search(r"torch==[\d.]+", (CHECKOUT / name).read_text())[0] for name in files}) == 1
