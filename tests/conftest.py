import os

import pytest
from hypothesis import HealthCheck, settings

import redaction

settings.register_profile(
    "quick", max_examples=50, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def engine():
    """The real models, loaded once for every test."""
    return redaction.Engine()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_under_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_under_ci((yield))


def _fail_if_skipped_under_ci(report):
    """CI installs everything, so a skip there means that something went untested."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI", "").lower() == "true":
        _, _, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"No test may be skipped under CI. {reason}"
    return report
