"""A folder on disk, as a part of the site."""

from pathlib import Path

from . import Files


def read_folder(root: Path, pattern: str = "*") -> Files:
    """The matching files at any depth, but for hidden ones and Python's caches."""
    found = (path.relative_to(root) for path in sorted(root.rglob(pattern)) if path.is_file())
    return {
        path.as_posix(): (root / path).read_bytes()
        for path in found
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }
