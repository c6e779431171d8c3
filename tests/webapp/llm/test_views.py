import pytest
from django.urls import reverse

from redaction import Llm
from tests.chat_servers import replying, stand_in
from tests.webapp.api.calls import CIVIL, RUDE
from tests.webapp.api.conftest import forum  # noqa: F401
from tests.webapp.moderation.receiver import answering
from webapp.core.engine import shared_engine
from webapp.llm.models import current_llm
from webapp.rules.engine import prepared_engine

KEY = "sk-very-secret"


@pytest.fixture
def save(signed_in, admin):
    return lambda **form: signed_in(admin).post(reverse("language_model"), {"use": "always", **form}, follow=True)


@pytest.fixture
def server():
    with stand_in() as server:
        server.answer = replying(CIVIL)
        yield server


def test_it_is_off_until_an_admin_names_a_server(signed_in, admin, save):
    assert "No comment is sent" in signed_in(admin).get(reverse("language_model")).text
    page = save(url="https://models.example.org/v1", model="m", key=KEY, use="unsure", tone="Be </textarea>brief").text
    assert current_llm() == Llm("https://models.example.org/v1", "m", KEY, "unsure", "Be </textarea>brief")
    assert "<strong>models.example.org</strong>" in page
    assert (KEY in page, page.count("</textarea>")) == (False, 1)
    assert "is off" in save(url="").text
    assert current_llm() is None


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://models.example.org/v2", KEY),
        ("https://other.example.org/v1", ""),
        ("http://models.example.org/v1", ""),
    ],
)
def test_a_saved_key_stays_with_its_host(save, url, key):
    save(url="https://models.example.org/v1", key=KEY)
    save(url=url)
    assert current_llm().key == key


@pytest.mark.parametrize("wrong", [{"url": "models/v1"}, {"key": f"Bearer {KEY}"}, {"tone": "x" * 1001}, {"use": "?"}])
def test_a_wrong_setting_saves_nothing(save, wrong):
    response = save(**{"url": "https://models.example.org/v1", "key": KEY, **wrong})
    assert (response.status_code, KEY in response.text, current_llm()) == (400, False, None)


def test_the_environment_s_server_cannot_be_changed_on_the_page(save, monkeypatch):
    monkeypatch.setenv("REPHRAIN_LLM_URL", "http://models:8080/v1")
    monkeypatch.setenv("REPHRAIN_LLM_KEY", KEY)
    page = save(url="https://other.example.org/v1", use="unsure").text
    assert current_llm() == Llm("http://models:8080/v1", key=KEY, use="unsure")
    assert ("REPHRAIN_LLM_URL" in page, KEY in page) == (True, False)


def test_trying_it_shows_its_answer_or_the_cause(save, server):
    assert CIVIL in save(url=server.url, **{"try": "1"}).text
    server.answer = answering(401)
    assert "Check the key" in save(url=server.url, **{"try": "1"}).text


def test_the_api_and_the_workers_ask_it_and_evaluations_do_not(save, server, forum):  # noqa: F811
    save(url=server.url)
    assert forum.post("rewrite", {"text": RUDE}).json()["rewrite"] == CIVIL
    prepared_engine().rewrite(RUDE)
    shared_engine().rewrite(RUDE)
    assert len(server.received) == 2
