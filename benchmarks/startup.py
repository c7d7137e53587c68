"""How long `python3 manage.py serve` takes to answer, after its first run.

Run it with the Python that a user would, outside any virtual environment.
"""

import tempfile
import time
from statistics import median
from urllib.request import ProxyHandler, build_opener

from benchmarks.server import serving


def start(data: str) -> float:
    began = time.perf_counter()
    with serving(data) as address:
        build_opener(ProxyHandler({})).open(address).close()
        return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        first, *later = (start(data) for _ in range(8))
    print(f"First run {first:.1f} s. Later: median {median(later):.2f} s, most {max(later):.2f} s.")


if __name__ == "__main__":
    main()
