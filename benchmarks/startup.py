"""How long `python3 manage.py serve` takes to answer, after its first run.

Run it with the Python that a user would, outside any virtual environment.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

MANAGE = Path(__file__).parents[1] / "manage.py"


def start(data: str) -> float:
    command = [sys.executable, str(MANAGE), "serve", "--host", "127.0.0.1", "--port", "0"]
    began = time.perf_counter()
    environment = {**os.environ, "CHASE_DATA_DIR": data}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout or ())
            build_opener(ProxyHandler({})).open(next(each[0] for each in found if each)).close()
            return time.perf_counter() - began
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        first, *later = (start(data) for _ in range(8))
    print(f"First run {first:.1f} s. Later: median {median(later):.2f} s, most {max(later):.2f} s.")


if __name__ == "__main__":
    main()
