"""The least share of each measured set that must go right.

A trained reader gets some lines of any set wrong, and not the same ones after retraining. To set
every floor just under what is measured now: pytest --reset-floors
"""

import json
import math
from pathlib import Path

FLOORS = Path(__file__).with_name("data") / "floors.json"
MARGIN = 0.02


def floors():
    return json.loads(FLOORS.read_text(encoding="utf-8"))


def check(name, faults):
    """`faults` has an item for each case: what went wrong with it, or nothing."""
    wrong, least = [str(fault) for fault in faults if fault], floors()[name]
    right = len(faults) - len(wrong)
    summary = f"{name}: {right} of {len(faults)} are right, and the floor is {least:.1%}"
    assert right / len(faults) >= least, "\n".join([summary, *wrong])


def reset(name, faults):
    """The margin is at least one case, however small the set."""
    right = sum(not fault for fault in faults) - math.ceil(MARGIN * len(faults))
    found = floors() | {name: math.floor(1000 * right / len(faults)) / 1000}
    FLOORS.write_text(json.dumps(found, indent=2, sort_keys=True) + "\n", encoding="utf-8")
