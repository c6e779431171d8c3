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
