"""The whole site, put together in memory from the files as they are now."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...formats.bundled import folder
from . import Files
from .libraries import library_licenses, library_modules
from .manual import manual_files
from .precompile import precompiled
from .runtime import node_modules, vendor_files
from .scenarios import scenario_files

PAGE_PACKAGES = ("map", "engine", "formats", "ui")
STDLIB = "vendor/pyodide/python_stdlib.zip"


def assemble(extra_scenarios: Path | None = None) -> Files:
    """Every file of the site. A bad scenario is refused before anything slow begins."""
    files = scenario_files(extra_scenarios)
    files |= {name: data for name, data in _read(folder("web"), "*").items() if not name.endswith(".d.ts")}
    files |= manual_files() | library_licenses()
    modules = node_modules()
    files |= vendor_files(modules)
    files[STDLIB], files["app.zip"] = precompiled(modules, files[STDLIB], _app_zip())
    return files


def _app_zip() -> bytes:
    """The Python that the page runs, and the ship library. The same sources give the same bytes."""
    packages = Path(__file__).resolve().parents[2]
    parts = {name: _read(packages / name, "*") for name in PAGE_PACKAGES}
    parts["library"] = _read(folder("library"), "*.json")
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.writestr(ZipInfo("rangeband/__init__.py"), b"")
        for part, files in parts.items():
            for name, content in files.items():
                archive.writestr(ZipInfo(f"rangeband/{part}/{name}"), content, ZIP_DEFLATED)
        for name, content in library_modules().items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def _read(root: Path, pattern: str) -> Files:
    found = (path.relative_to(root) for path in sorted(root.rglob(pattern)) if path.is_file())
    return {
        path.as_posix(): (root / path).read_bytes()
        for path in found
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }
