"""The guide for Oclgrind's users covers all that the installed Oclgrind offers."""

import re

from page import Fault, Page
from reader import Reader


def check_coverage(reader: Reader, page: Page) -> None:
    usage = reader.must_run("oclgrind --help; oclgrind-kernel --help").output
    session = reader.run("oclgrind-kernel --interactive case.sim", "help\nquit\n").output
    strings = reader.must_run(
        "ldd $(command -v oclgrind-kernel) | grep -o '/.*liboclgrind[^ ]*' | "
        "xargs grep -ahoE 'OCLGRIND_[A-Z_]+' $(command -v oclgrind)").output
    mentioned = {word for _, code in page.inline_code() for word in re.split("[ =]", code)}
    for kind, names in {"options": re.findall(r"(?m)^  (--[a-z-]+)", usage),
                        "commands": re.findall(r"(?m)^  ([a-z]+) +\([a-z]+\)", session),
                        "variables": strings.split()}.items():
        if not names:
            raise Fault(f"cannot learn Oclgrind's {kind}")
        if missing := set(names) - mentioned:
            raise Fault(f"it leaves out these {kind} of Oclgrind: {', '.join(sorted(missing))}")
