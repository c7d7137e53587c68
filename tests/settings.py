"""The real settings, on a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="chase-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["CHASE_DATA_DIR"] = _folder
_OWN = ("CHASE_DATA_DIR", "CHASE_TEST_", "CHASE_IN_VENV")
for _name in list(os.environ):
    if _name.startswith(("CHASE_", "DATABASE_URL", "REDIS_URL")) and not _name.startswith(_OWN):
        del os.environ[_name]
os.environ["DATABASE_URL"] = os.environ.get("CHASE_TEST_DATABASE_URL", "")

from chase_site.settings import *  # noqa: E402, F403
from chase_site.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL"):
    # A file, because an in-memory database fails with several writers.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}
# Only what a test asks for beats, so that no message arrives by the clock.
CHASE_HEARTBEAT_SECONDS = 3600
CHASE_CAMPAIGNS_PER_DAY = 100_000
# PostgreSQL drops no database that a worker is still connected to.
DATABASES["default"]["CONN_MAX_AGE"] = 0
