import json
from concurrent.futures import ThreadPoolExecutor

from tests.webapp.api.calls import CIVIL, RUDE
from tests.webapp.waiting import wait_for


def test_racing_requests_make_one_batch_whose_results_come(site):
    def submit(_):
        body = {"comments": [{"forum_id": "c1", "text": RUDE}, "Thanks for the help", "a" * 40_001]}
        return site.call("POST", "/api/v1/batches", {"Idempotency-Key": "race"}, json=body)

    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(submit, range(8)))
    assert sorted(response.headers["Idempotent-Replayed"] for response in responses) == ["false"] + ["true"] * 7
    assert {response.json()["total"] for response in responses} == {3}
    (address,) = {response.headers["Location"] for response in responses}
    wait_for(lambda: site.call("GET", address).json()["state"] == "finished")
    rude, clean, long = site.call("GET", f"{address}/results").json()["results"]
    assert rude["result"]["rewrite"] == CIVIL
    assert set(rude["made_with"]) == {"rules", "models"}
    assert (clean["result"]["status"], long["result"]["reason"]) == ("clean", "too_long")


def test_only_a_batch_may_be_as_large_as_an_upload(site):
    padded = json.dumps({"text": RUDE, "comments": [RUDE]}) + " " * 6_000_000
    assert site.call("POST", "/api/v1/batches", body=padded).status == 202
    for path, megabytes in {"/api/v1/check": 5, "/api/v1/batches": 50, "/v1alpha1/comments:analyze": 5}.items():
        response = site.call("POST", path, {"Content-Length": "60000000", "Connection": "close"})
        assert response.status == 413
        assert f" {megabytes} MB" in response.json()["error"]["message"]
