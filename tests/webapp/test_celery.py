import os
import ssl
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("scheme", "expected"), [("rediss", {"ssl_cert_reqs": ssl.CERT_REQUIRED}), ("redis", False)])
def test_the_broker_s_certificate_is_verified(tmp_path, scheme, expected):
    script = "from webapp.celery import app; print(app.connection_for_write().ssl)"
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "webapp.settings",
        "REPHRAIN_HOME": str(tmp_path),
        "DATABASE_URL": "postgresql://localhost/unused",
        "REDIS_URL": f"{scheme}://localhost/0",
    }
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == f"{expected}\n"
