"""A name from outside, as the name of a file."""

import re
from pathlib import PurePath

_NAME_BYTES = 200
_DEVICES = r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))"  # Windows's


def safe_name(name: str) -> str:
    """Return one part of a path that every system can store."""
    kept = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else " " for c in name)
    path = PurePath(re.sub(_DEVICES, "_", kept.strip(". ")) or "unnamed")
    stem = path.stem.encode()[:_NAME_BYTES].decode(errors="ignore")
    return stem + path.suffix[:12]
