"""A reader's terminal: a copy of `scene/`, with the programs and files that pages speak of."""

import os
import shutil
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from page import Fault

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
RULES_FILE = "tests/docs/rules.toml"
RULES = tomllib.loads((CHECKOUT / RULES_FILE).read_text(encoding="utf-8"))


@dataclass
class Result:
    command: str
    status: int
    output: str  # Both streams.

    def __str__(self) -> str:
        return f"`{self.command}` exited with {self.status}, and printed:\n{self.output}"


@dataclass
class Setting:
    build: Path
    application: Path
    scratch: Path


class Reader:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.home = Path(tempfile.mkdtemp(dir=setting.scratch))
        self.folder = self.home / "blur"
        shutil.copytree(HERE / "scene", self.folder)
        for name in "blur", "mirror":
            shutil.copy(setting.application, self.folder / name)
        (self.home / "vendors").mkdir()
        shutil.copy("/etc/OpenCL/vendors/pocl.icd", self.home / "vendors")
        (self.home / "state").touch()
        self.write("../.gdbinit", "set width 0\n")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, command: str, typed: str = "") -> Result:
        """Runs shell text. What it does by `cd` and `export` lasts until the next."""
        build = self.setting.build
        variables = {"PATH": f"{build}/bin:{os.environ['PATH']}", "LANG": "C.UTF-8",
                     "HOME": str(self.home), "OCL_ICD_VENDORS": f"{self.home}/vendors",
                     "POCL_CACHE_DIR": f"{build}/tests/docs/pocl-cache",
                     "CHECKOUT": str(CHECKOUT), "BUILD": str(build)}
        keep_state = """trap '{ export -p; printf "cd %q" "$PWD"; } >~/state' EXIT"""
        ended = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", f". ~/state; {keep_state}\n{command}"],
            cwd=self.folder, env=variables, input=typed, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", check=False)
        return Result(command, ended.returncode, ended.stdout)

    def must_run(self, command: str) -> Result:
        result = self.run(command)
        if result.status != 0:
            raise Fault(str(result))
        return result
