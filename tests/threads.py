"""Running conversations side by side."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

THREADS = 8


def in_threads(work):
    """`work(n)` for each of `THREADS` threads, which start together and switch often."""
    start = threading.Barrier(THREADS)

    def run(number):
        start.wait()
        return work(number)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(run, range(THREADS)))
    finally:
        sys.setswitchinterval(interval)
