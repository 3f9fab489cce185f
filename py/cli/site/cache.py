"""The user's cache folder. Entries are named by a hash of their inputs and appear whole or not at all."""

import hashlib
import os
import sys
from pathlib import Path


def cache_folder() -> Path:
    """The folder, created if need be. Deleting it loses nothing but time."""
    if base := os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA"):
        root = Path(base).absolute()
    else:
        root = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    folder = root / "rangeband"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*parts: bytes) -> str:
    """A short hash of some content."""
    return hashlib.sha256(b"".join(parts)).hexdigest()[:20]
