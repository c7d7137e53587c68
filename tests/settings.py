"""The real settings, on a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="chase-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["CHASE_DATA_DIR"] = _folder
for _name in ("CHASE_PUBLIC_URL", "DATABASE_URL"):
    os.environ.pop(_name, None)

from chase_site.settings import *  # noqa: E402, F403
from chase_site.settings import DATABASES  # noqa: E402

# A file, because an in-memory database fails with several writers.
DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}
# Only what a test asks for beats, so that no message arrives by the clock.
CHASE_HEARTBEAT_SECONDS = 3600
