"""The site's scenarios and their index."""

import json
from pathlib import Path

from ...engine.errors import RangebandError
from ...formats.bundled import folder
from . import Files

DEFAULT_ORDER = 100


def scenario_files(extra: Path | None) -> Files:
    """The bundled scenarios and those in `extra`, which replace bundled ones of the same name."""
    paths = _find(folder("scenarios"))
    if extra is not None:
        if not extra.is_dir():
            raise RangebandError(f"{extra}: there is no such folder of scenarios.")
        paths |= _find(extra)
    index = [_entry(path) for path in paths.values()]
    index.sort(key=lambda entry: (entry["order"], entry["title"], entry["name"]))
    files = {f"scenarios/{name}.json": path.read_bytes() for name, path in paths.items()}
    return files | {"scenarios/index.json": json.dumps(index, indent=1).encode()}


def _find(directory: Path) -> dict[str, Path]:
    return {
        path.stem: path
        for path in sorted(directory.iterdir())
        if path.suffix.lower() == ".json" and not path.name.startswith(".")
    }


def _entry(path: Path) -> dict[str, object]:
    if path.stem.lower() == "index":
        raise RangebandError(f"{path}: the site's list of scenarios has this name. Rename the file.")
    try:
        scenario = json.loads(path.read_bytes())
    except ValueError as error:
        raise RangebandError(f"{path}: this is not valid JSON: {error}.") from error
    if not isinstance(scenario, dict) or scenario.get("format") != "rangeband-scenario":
        raise RangebandError(f'{path}: this is not a scenario, whose "format" is "rangeband-scenario".')
    return {
        "name": path.stem,
        "title": scenario.get("title") or path.stem,
        "summary": scenario.get("summary", ""),
        "ruleset": scenario.get("ruleset", "narrative"),
        "ships": len(scenario.get("ships", [])),
        "order": scenario.get("order", DEFAULT_ORDER),
    }
