"""The real server, on loopback."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MANAGE = Path(__file__).parents[1] / "manage.py"


@contextmanager
def serving(data: str) -> Iterator[str]:
    command = [sys.executable, str(MANAGE), "serve", "--host", "127.0.0.1", "--port", "0"]
    environment = {**os.environ, "CHASE_DATA_DIR": data}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout or ())
            yield next(each[0] for each in found if each)
        finally:
            server.terminate()
