"""Input files that are no catalogs."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from verbatim.catalog.formats.records import json_fault
from verbatim.errors import VerbatimError


def json_object(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
    except UnicodeDecodeError:
        raise VerbatimError(f"{path}: the file must be JSON in UTF-8") from None
    except (ValueError, RecursionError) as error:
        place = f"{path}:{error.lineno}" if isinstance(error, json.JSONDecodeError) else path
        raise VerbatimError(f"{place}: {json_fault(error)}") from None
    if not isinstance(found, dict):
        raise VerbatimError(f"{path}: the file must hold one JSON object")
    return found
