"""One embedded site, with the real models, for all of this folder."""

import os
import re
import subprocess
from dataclasses import dataclass

import pytest
import urllib3

from tests.webapp.end_to_end.browser import SIGN_IN_LINK
from tests.webapp.end_to_end.processes import REPHRAIN, Process, rephrain
from tests.webapp.waiting import PATIENCE_SECONDS


@dataclass
class Site:
    process: Process
    address: str
    sign_in_link: str
    key: str

    def call(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.key}", **(headers or {})}
        return urllib3.request(method, self.address + path, headers=headers, timeout=PATIENCE_SECONDS, **options)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    home = {"REPHRAIN_HOME": str(folder / "home")}
    # The key comes first, as it may for a newcomer: there is no database yet.
    printed = subprocess.check_output(
        [*REPHRAIN, "manage", "create_api_key", "Forum"], env=os.environ | home, text=True
    )
    assert re.fullmatch(r"\w+\n", printed)
    with rephrain(["serve", "--port", "0"], folder / "serve.log", **home) as process:
        link = process.wait_for_line(SIGN_IN_LINK)
        site = Site(process, link.partition("/sign-in/")[0], link, printed.strip())
        yield site
    log = process.log.read_text()
    assert not re.search(f"{site.key}|bus is late|Traceback|ERROR", log), log
