import signal
import time

from limits import RateLimitItemPerHour

from tests.webapp.api.calls import Caller, refusal
from tests.webapp.end_to_end.processes import free_port, redis
from webapp.api import rate_limits
from webapp.api.keys import create_key

TWO = RateLimitItemPerHour(2)


def test_each_key_has_its_own_rate(forum, settings, monkeypatch):
    settings.API_CALLS_A_SECOND = 2
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    *within, past = (forum.get("batches/1") for _ in range(3))
    assert [response.status_code for response in within] == [404, 404]
    assert (*refusal(past), past["Retry-After"]) == (429, "rate_limited", "1")
    in_googles_words = forum.client.post("/v1alpha1/comments:analyze")
    assert (in_googles_words.json()["error"]["status"], in_googles_words["Retry-After"]) == ("RESOURCE_EXHAUSTED", "1")
    assert Caller(create_key("Another")[1]).get("batches/1").status_code == 404
    now += 1
    assert forum.get("batches/1").status_code == 404


def test_each_visitor_has_their_own_rate(visitor, settings):
    settings.VISITOR_CALLS_A_MINUTE = 1
    addresses = ["192.0.2.1", "192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2", "2001:db9::1"]
    statuses = [visitor.post("check", {}, REMOTE_ADDR=address).status_code for address in addresses]
    assert [status == 429 for status in statuses] == [False, True, True, False, False, True, False]


def test_processes_share_counts_through_redis_and_carry_on_without_it(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(rate_limits, "REDIS_TIMEOUT_SECONDS", 1)
    port = free_port()
    one, other = (rate_limits.Counter(f"redis://127.0.0.1:{port}") for _ in range(2))
    with redis(port, tmp_path / "redis.log") as server:
        assert [counter.count(TWO, "shared") > 0 for counter in (one, other, one)] == [False, False, True]
        server.popen.send_signal(signal.SIGSTOP)
        assert [one.count(TWO, "frozen") > 0 for _ in range(3)] == [False, False, True]
        assert len(caplog.records) == 1, "Only the first call waits for Redis."
        server.kill()
        assert [other.count(TWO, "down") > 0 for _ in range(3)] == [False, False, True]
    with redis(port, tmp_path / "redis.log"):
        later = time.monotonic() + rate_limits.REDIS_REST_SECONDS
        with monkeypatch.context() as clock:
            clock.setattr(time, "monotonic", lambda: later)
            assert [counter.count(TWO, "back") > 0 for counter in (one, other, one)] == [False, False, True]
