"""`rangeband build`: write the site into a folder."""

import argparse
import json
from pathlib import Path

from ...engine.errors import RangebandError
from .. import Subparsers
from . import Files
from .assemble import assemble
from .cache import digest

# The name and hash of each file that a build wrote, so that the next one touches no other.
RECORD = ".rangeband-build.json"


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("build", help="write the game as a static site")
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    parser.add_argument("--scenarios", metavar="DIR", type=Path, help="a folder of scenarios to add")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    out: Path = arguments.out
    if out.exists() and not out.is_dir():
        raise RangebandError(f"{out}: this is a file, and the site needs a folder.")
    write_site(assemble(arguments.scenarios), out)
    print(f"Wrote the site to {out}. Any static web host can serve it.")


def write_site(files: Files, out: Path) -> None:
    """Write `files`, and remove what an earlier build left over. All other files stay as they are."""
    earlier = _read_record(out)
    foreign = {name for name in files if name not in earlier and (out / name).exists()}
    for name in sorted(foreign):
        if (out / name).is_dir() or (out / name).read_bytes() != files[name]:
            raise RangebandError(
                f"{out / name}: the site has a file of this name, and no build wrote this one. "
                "Move it, or choose another folder."
            )
    ours = {name: digest(content) for name, content in files.items() if name not in foreign}
    out.mkdir(parents=True, exist_ok=True)
    _write_record(out, earlier | ours)  # First, so that an interrupted build can be run again.
    for name in ours:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(files[name])
    for name in earlier.keys() - ours.keys():
        path = out / name
        inside = path.resolve().is_relative_to(out.resolve())
        if inside and path.is_file() and digest(path.read_bytes()) == earlier[name]:
            path.unlink()
    _write_record(out, ours)


def _read_record(out: Path) -> dict[str, str]:
    try:
        record = json.loads((out / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def _write_record(out: Path, record: dict[str, str]) -> None:
    (out / RECORD).write_text(json.dumps(record, indent=1, sort_keys=True), encoding="utf-8")
