"""The real `chase serve`, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def environment(data):
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"CHASE_DATA_DIR": str(data), "PYTHONUTF8": "1"}


def chase(*arguments, data):
    return subprocess.run(
        [*MANAGE, *arguments],
        env=environment(data),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


@contextmanager
def serving(data, port=0):
    """Yields the address that it prints. It must stop without having logged an error."""
    command = [*MANAGE, "serve", "--host", "127.0.0.1", "--port", str(port)]
    log = Path(data) / "errors.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, env=environment(data), stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
        ) as server,
    ):
        try:
            addresses = (re.search(r"http://\S+", line) for line in server.stdout)
            yield next(address[0] for address in addresses if address)
        finally:
            server.terminate()
            server.communicate(timeout=30)
    assert log.read_text() == ""
