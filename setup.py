"""Builds the frontend into a wheel. pyproject.toml has everything else."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithFrontend(build_py):
    def run(self) -> None:
        if not self.editable_mode:  # in a checkout, the Makefile builds it
            if not shutil.which("npm"):
                raise SystemExit("Building Wenmai needs Node.js 20.19 or later. A wheel does not.")
            for step in (["ci", "--no-audit", "--no-fund"], ["run", "build"]):
                subprocess.run(["npm", *step], cwd="frontend", check=True)
            # Files that an earlier build left there would go into the wheel.
            shutil.rmtree(Path(self.build_lib), ignore_errors=True)
        super().run()


setup(cmdclass={"build_py": BuildWithFrontend})
