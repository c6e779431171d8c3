import pytest
from django.db import OperationalError

from redaction import Config, Engine
from tests.webapp.api.calls import RUDE, refusal
from webapp.api.routes import comments


@pytest.mark.parametrize("path", ["check", "batches"])
@pytest.mark.parametrize("body", ["{", "text=hello", b"\xff\xfe{", "[" * 100_000], ids=range(4))
def test_a_body_that_is_not_json(forum, path, body):
    response = forum.post(path, body)
    assert refusal(response) == (400, "bad_request")
    assert "JSON" in response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("check", "", "The body"),
        ("check", [], "The body"),
        ("check", {"comment": RUDE}, "text"),
        ("check", {"text": 5}, "text"),
        ("check", {"text": RUDE, "store": "no"}, "store"),
        ("check", {"text": RUDE, "link": "x" * 2001}, "link"),
        ("batches", [RUDE], "The body"),
        ("batches", {"comments": []}, "comments"),
        ("batches", {"comments": [RUDE, {"body": RUDE}]}, "comments.1.text"),
        ("batches", {"comments": [RUDE], "name": "\ud800"}, "name"),
    ],
)
def test_a_wrong_field_is_named(forum, path, body, field):
    response = forum.post(path, body)
    assert refusal(response) == (422, "invalid")
    assert response.json()["error"]["message"].startswith(f"{field}: ")


@pytest.mark.parametrize("path", ["", "nothing", "check/", "batches/one", f"batches/{10**30}"])
def test_an_unknown_address(forum, path):
    assert refusal(forum.get(path)) == (404, "not_found")


def test_a_wrong_method(forum):
    response = forum.get("check")
    assert (*refusal(response), response["Allow"]) == (405, "method_not_allowed", "POST")


def test_missing_models(forum, monkeypatch, tmp_path):
    monkeypatch.setattr(comments, "site_engine", lambda: Engine(Config(detector=str(tmp_path))))
    response = forum.post("check", {"text": RUDE})
    assert (*refusal(response), response["Retry-After"]) == (503, "unavailable", "5")
    assert str(tmp_path) not in response.text


@pytest.mark.parametrize(("kind", "expected"), [(OperationalError, (503, "unavailable")), (KeyError, (500, "failed"))])
def test_a_fault_is_logged_without_the_comment(forum, monkeypatch, caplog, kind, expected):
    def fail():
        raise kind(RUDE)

    monkeypatch.setattr(comments, "site_engine", fail)
    assert refusal(forum.post("check", {"text": RUDE})) == expected
    assert kind.__name__ in caplog.text
    assert RUDE not in caplog.text
