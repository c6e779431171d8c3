import pytest

from tests.webapp.api.calls import FORUM, refusal
from webapp.api.keys import find_key, revoke


def preflight(client, path, origin):
    return client.options(f"/api/v1/{path}", headers={"Origin": origin, "Access-Control-Request-Method": "POST"})


def test_a_preflight_passes_only_for_the_origin_of_a_live_key(client, visitor):
    allowed = preflight(client, "rewrite", FORUM)
    assert (allowed.status_code, allowed["Access-Control-Allow-Origin"]) == (204, FORUM)
    assert "Authorization" in allowed["Access-Control-Allow-Headers"]
    assert refusal(preflight(client, "rewrite", "https://other.example.org")) == (403, "forbidden")
    assert refusal(preflight(client, "batches", FORUM)) == (405, "method_not_allowed")
    revoke(find_key(visitor.token))
    assert refusal(preflight(client, "rewrite", FORUM)) == (403, "forbidden")


def test_the_forums_page_can_read_a_refusal(visitor):
    response = visitor.post("check", {})
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (422, FORUM)
    assert "Access-Control-Allow-Credentials" not in response


@pytest.mark.parametrize(
    "path", ["/v1alpha1/comments:analyze", "/v1alpha1/comments:suggestscore", "/batch", "/$discovery/rest"]
)
def test_perspectives_preflight_passes_for_any_page_without_a_key(client, path):
    response = client.options(path, headers={"Origin": FORUM, "Access-Control-Request-Method": "POST"})
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (204, "*")
    assert "POST" in response["Access-Control-Allow-Methods"]
    assert {"Authorization", "Content-Type"} <= set(response["Access-Control-Allow-Headers"].split(", "))


def test_any_page_can_read_perspectives_answers_and_errors(client, forum):
    body = {"comment": {"text": "Thanks"}, "requestedAttributes": {"TOXICITY": {}}}
    responses = [
        forum.client.post("/v1alpha1/comments:analyze", body, "application/json"),
        client.get("/$discovery/rest"),
        client.post("/batch"),
        client.post("/v1alpha1/comments:analyze"),
        client.post("/v1alpha1/nothing"),
        client.options("/v1alpha1/comments:analyze"),
    ]
    assert [response.status_code for response in responses] == [200, 200, 400, 403, 404, 405]
    for response in responses:
        assert response["Access-Control-Allow-Origin"] == "*"
        assert response["Access-Control-Expose-Headers"] == "Retry-After"
        assert "Access-Control-Allow-Credentials" not in response
