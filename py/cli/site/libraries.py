"""The Python libraries that the page imports, copied from this installation, where they are pinned."""

from importlib.metadata import distribution

from . import Files

_XML_MODULES = ("defusedxml/__init__.py", "defusedxml/common.py", "defusedxml/ElementTree.py")


def library_modules() -> Files:
    installed = distribution("defusedxml")
    return {name: installed.locate_file(name).read_text().encode() for name in _XML_MODULES}


def library_licenses() -> Files:
    files = distribution("defusedxml").files or []
    return {"licenses/defusedxml.txt": next(file for file in files if file.name == "LICENSE").read_binary()}
