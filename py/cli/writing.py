"""Writing the files that the commands make."""

import os
import shutil
from pathlib import Path

from ..engine.errors import BadDataError


def write_whole(out: Path, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the earlier one."""
    if out.exists() and not out.is_file():
        out.write_text(text, encoding="utf-8")  # A pipe or a device can't be replaced, and a folder fails.
        return
    target = out.resolve()
    draft = target.with_name(f".rangeband-{os.getpid()}.tmp")
    try:
        try:
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadDataError(f"the file can't be written: {error.strerror}", file=str(out)) from None
