"""The site's settings, embedded and in a temporary folder, whatever the developer's environment says."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "REDIS_URL", "REPHRAIN_URL"):
    os.environ.pop(name, None)
os.environ["REPHRAIN_HOME"] = tempfile.mkdtemp(prefix="rephrain-tests-")
atexit.register(shutil.rmtree, os.environ["REPHRAIN_HOME"], ignore_errors=True)

from webapp.settings import *  # noqa: E402, F403
from webapp.settings import DATABASES, HOME  # noqa: E402

# A file, because threads can't share an in-memory database the way they share the real one.
DATABASES["default"]["TEST"] = {"NAME": HOME / "tests.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
