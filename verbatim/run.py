"""`python -m verbatim.run`: the same as `verbatim run`."""

import sys

from verbatim.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["run", *sys.argv[1:]]))
