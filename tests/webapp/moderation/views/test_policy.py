import pytest
from django.urls import reverse

from tests.webapp.factories import at_risk
from tests.webapp.moderation.factories import queued
from webapp.moderation.models import DEFAULT_HELP_TEXT, Policy


@pytest.fixture
def save(signed_in, admin):
    return lambda **form: signed_in(admin).post(reverse("policy"), form, follow=True)


def test_the_page_starts_with_the_defaults(signed_in, admin):
    page = signed_in(admin).get(reverse("policy")).text
    assert "findahelpline.com" in page
    assert 'id="id_queues_other_languages" checked' in page


def test_what_the_admin_saves_reaches_the_queues_cards(save, web):
    page = save(help_text=" Ring 116 123.\r\n</textarea>\0 ").text
    assert (Policy.load().help_text, Policy.load().queues_other_languages) == ("Ring 116 123.\n</textarea>\0", False)
    assert page.count("</textarea>") == 1
    queued(at_risk())
    assert "Ring 116 123." in web.get(reverse("queue")).text


@pytest.mark.parametrize("text", [" ", DEFAULT_HELP_TEXT])
def test_an_empty_or_untouched_text_follows_the_default(save, text):
    save(help_text="Ring us")
    save(help_text=text, queues_other_languages="on")
    policy = Policy.load()
    assert (policy.help_text, policy.shown_help_text, policy.queues_other_languages) == ("", DEFAULT_HELP_TEXT, True)


def test_a_long_text_is_refused_and_stays_in_its_box(save):
    response = save(help_text="x" * 1001)
    assert (response.status_code, Policy.objects.exists()) == (400, False)
    assert "x" * 1001 in response.text
    assert "Keep it to 1,000" in response.text
