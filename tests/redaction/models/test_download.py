import errno
import socket
import ssl
import subprocess
from unittest.mock import Mock

import pytest
from huggingface_hub import constants, file_download

from redaction import Config, ModelError
from redaction.models.hub import base_model_folder
from tests.redaction.models.hub_server import Hub, serving
from tests.webapp.end_to_end.processes import program

REVISION = "a" * 40


def failure(name="someone/own"):
    with pytest.raises(ModelError) as raised:
        base_model_folder(name, Config())
    return str(raised.value)


@pytest.mark.parametrize("name", ["someone/own", "facebook/bart-base"])
@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (401, "RepoNotFound", "no public model has that name"),
        (404, "", "no public model has that name"),
        (403, "GatedRepo", "requires an agreement"),
        (403, "", "refused access"),
        (429, "", "too many requests"),
        (502, "", "an error (502)"),
    ],
)
def test_a_refusal_is_named(hub, name, status, code, cause):
    hub.refusal = status, {"X-Error-Code": code}
    assert cause in failure(name)


def test_a_mistyped_folder_is_not_blamed_on_the_network(hub, tmp_path):
    assert "Check the path" in failure(str(tmp_path / "my-rewriter"))


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE is set" in failure()


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution"), "could not be looked up"),
        (OSError(errno.ENETUNREACH, "Network is unreachable"), "could not be reached (Network is unreachable)"),
        (TimeoutError("timed out"), "did not answer in time"),
    ],
)
@pytest.mark.parametrize("name", ["someone/own", "facebook/bart-base"])
def test_a_fault_of_the_network_is_named_after_one_try(hub, monkeypatch, name, error, cause):
    monkeypatch.setattr(socket, "create_connection", connect := Mock(side_effect=error))
    assert cause in failure(name)
    assert sum(call.args[0][1] == hub.server_port for call in connect.call_args_list) == 1


def test_a_proxy_that_refuses_is_named_without_its_password(hub, monkeypatch):
    hub.refusal = [407]
    monkeypatch.setenv("https_proxy", hub.url.replace("//", "//me:swordfish@"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(constants, "ENDPOINT", hub.url.replace("http", "https"))
    message = failure()
    assert "The proxy refused" in message
    assert "swordfish" not in message


def test_a_certificate_that_is_not_trusted_is_named(hub, monkeypatch, tmp_path):
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
    subprocess.run([program("openssl", "openssl"), *make.split()], cwd=tmp_path, check=True, capture_output=True)
    context, secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Hub()
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    monkeypatch.setattr(constants, "ENDPOINT", secure.url.replace("http", "https"))
    with serving(secure):
        assert "certificate is not trusted" in failure()


def test_a_full_disk_is_named(hub, monkeypatch):
    hub.publish(REVISION, b"weights")
    monkeypatch.setattr(file_download, "http_get", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert "cache is full" in failure()


def test_a_cache_that_cannot_be_written_is_named(hub, tmp_path):
    hub.publish(REVISION, b"weights")
    (tmp_path / "hub").write_text("A file is in the way.")
    assert "can't be written" in failure()
