import pytest

from redaction import Engine
from tests.webapp.moderation.factories import CORAL_SECRET, ask_as_coral, coral_request, coral_signature
from webapp.moderation.models import Integrations, Item

pytestmark = pytest.mark.usefixtures("coral")

RUDE = "<div>This <b>damn</b> bus is late again</div>"
FLAG = {"actions": [{"actionType": "FLAG", "reason": "COMMENT_DETECTED_TOXIC"}]}


def test_a_clean_comment_passes_and_is_not_stored():
    response = ask_as_coral(coral_request("<div>Thanks for the help</div>"))
    assert (response.status_code, response.content, Item.objects.count()) == (204, b"", 0)


def test_an_offensive_comment_is_flagged_and_queued_once_without_being_rewritten(monkeypatch):
    monkeypatch.delattr(Engine, "rewrite_many")
    assert [ask_as_coral(coral_request(RUDE, action)).json() for action in ("NEW", "EDIT")] == [FLAG, FLAG]
    item = Item.objects.get()
    assert (item.comment.text, item.state, item.source) == ("This damn bus is late again", "checking", "coral")
    assert (item.author_id, item.parent_id, item.link) == ("author-1", "parent-1", "https://news.example.org/buses")


@pytest.mark.parametrize("body", [RUDE, "Thanks. " * 6000], ids=["offensive", "too long"])
def test_the_setting_holds_an_offensive_or_unchecked_comment(body):
    Integrations.objects.update(coral_answer="hold")
    assert ask_as_coral(coral_request(body)).json() == FLAG | {"status": "SYSTEM_WITHHELD"}


def test_plain_text_is_not_read_as_html():
    Integrations.objects.update(coral_format="plain_text")
    text = "Use <b> and &amp; on this damn bus \0\ud800"
    assert ask_as_coral(coral_request(text)).json() == FLAG
    assert Item.objects.get().comment.text == text


def test_either_signature_will_do_while_a_secret_is_rotated():
    content = coral_request("Thanks")
    for secrets in (("newer", CORAL_SECRET), (CORAL_SECRET, "older")):
        assert ask_as_coral(content, coral_signature(content, *secrets)).status_code == 204
    Integrations.objects.update(coral_secrets=[CORAL_SECRET, "newer"])
    assert ask_as_coral(content, coral_signature(content, "newer")).status_code == 204


def test_a_request_that_is_not_signed_with_a_secret_is_refused():
    content = coral_request(RUDE)
    for signature in (
        "",
        "sha256=",
        "sha256=é",
        coral_signature(content, "wrong"),
        coral_signature(b"{}", CORAL_SECRET),
    ):
        assert ask_as_coral(content, signature).status_code == 403
    Integrations.objects.update(coral_secrets=[])
    assert ask_as_coral(content, coral_signature(content, "")).status_code == 403
    assert not Item.objects.exists()


@pytest.mark.parametrize("content", [b"{", b"\xff", b"[]", b'{"comment": {"body": 1}}', b"[" * 100_000], ids=range(5))
def test_a_signed_request_of_another_shape_is_refused(content):
    assert ask_as_coral(content).status_code == 400
