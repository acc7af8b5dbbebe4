"""Bounds on a catalog, far above real use, so that a runaway file is refused early."""

ROW_BYTES = 4 << 20
NESTING = 64
ROWS = 5_000_000
COLUMNS = 5_000

SAMPLE_ROWS = 2_000
"""How many rows are looked at to settle how a file writes things."""

NAME_LENGTH = 200
"""How much of a text can matter where it names a column, an option or a setting."""

PACKING_RATIO = 200
"""Real catalogs shrink 3 to 30 times; a bomb shrinks up to 1,000 times."""

PACKING_GRACE_BYTES = 16 << 20
"""How much may unpack at a higher ratio than that."""

ROW_TOO_LARGE = f"the row is larger than the limit of {ROW_BYTES >> 20} MiB"
TOO_DEEP = f"the row is nested deeper than the limit of {NESTING} levels"
TOO_MANY_ROWS = f"more rows than the limit of {ROWS:,}"
TOO_MANY_COLUMNS = f"more columns than the limit of {COLUMNS:,}"
UNPACKS_TOO_FAR = (
    f"the file unpacks to more than the limit of {PACKING_RATIO} times its size; "
    "if it really is a catalog, give it as plain text"
)
