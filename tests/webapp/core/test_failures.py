import logging

from django.test import Client
from django.urls import reverse

from webapp.accounts.access import SignInRequiredMiddleware
from webapp.core.failures import RouteOnly

TOKEN = "a-live-token"
COMMENT = "This damn bus is late again"


def test_a_failed_page_is_logged_without_its_path_or_message(db, monkeypatch, caplog):
    def fail(*_):
        raise KeyError(COMMENT)

    logger = logging.getLogger("django.request")
    # As after a second django.setup().
    monkeypatch.setattr(logger, "filters", [*logger.filters, RouteOnly()])
    monkeypatch.setattr(SignInRequiredMiddleware, "process_view", fail)
    assert Client(raise_request_exception=False).get(reverse("sign_in_link", args=[TOKEN])).status_code == 500
    assert "A request to sign_in_link failed (KeyError)" in caplog.text
    assert "in fail\n" in caplog.text
    assert TOKEN not in caplog.text
    assert COMMENT not in caplog.text
