import pytest


@pytest.fixture(autouse=True)
def https(settings):
    settings.USES_HTTPS = settings.SECURE_SSL_REDIRECT = True


def test_a_proxy_that_leaves_out_the_scheme_is_told(client):
    response = client.get("/", headers={"X-Forwarded-For": "192.0.2.1"})
    assert response.status_code == 400
    assert "X-Forwarded-Proto" in response.text


def test_a_visitor_on_plain_http_is_sent_to_https(client):
    response = client.get("/", headers={"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"})
    assert (response.status_code, response.url) == (301, "https://testserver/")
