"""Puts the page's precompiled runtime into a wheel. All other settings are in pyproject.toml."""

import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithRuntime(build_py):
    def run(self) -> None:
        if self.editable_mode:  # A checkout makes the runtime when it first needs it.
            super().run()
            return
        # Files that have left the source would otherwise linger from an earlier build.
        shutil.rmtree(Path(self.build_lib, "rangeband"), ignore_errors=True)
        super().run()
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(Path(self.build_lib).resolve()))
        from rangeband.cli.site.compiled import store_compiled
        from rangeband.engine.errors import RangebandError

        try:
            store_compiled(Path(__file__).resolve().parent)
        except RangebandError as error:
            raise SystemExit(f"rangeband: {error}") from None


setup(cmdclass={"build_py": BuildWithRuntime})
