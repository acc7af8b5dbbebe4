"""`python -m verbatim`: the same as the `verbatim` command."""

from verbatim.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
