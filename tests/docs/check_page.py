"""Tries what one page of the manual shows, and prints what it could not try as shown.

usage: check_page.py BUILD-FOLDER APPLICATION PAGE

Pages need no markup. A code block's language says how it is checked, and rules.toml has the rest.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import commands
import links
import oclgrind
import sources
from page import Block, Fault, Page
from reader import CHECKOUT, Reader, Setting

Check = Callable[[], list[str] | None]  # Gives notes on what it left out.


def block_check(reader: Reader, page: Page, block: Block) -> list[str] | None:
    match block.language:
        case "sh" | "bash" | "console" | "yaml":
            return commands.check_commands(reader, block)
        case "json":
            return commands.check_json(reader, block)
        case "toml":
            return sources.check_toml(reader, block)
        case "cmake":
            sources.check_cmake(reader, block)
        case "c" | "cpp" | "opencl" if "[config]" in block.text:
            sources.check_test(reader, block, page.text)
        case "c" | "cpp" | "opencl":
            sources.check_code(reader, block)
        case _:
            raise Fault("name the block's language, so that it can be checked: sh, console, yaml, "
                        "json, toml, cmake, c or cpp. Other text can be a table.")
    return None


def checks(setting: Setting, page: Page) -> Iterator[tuple[int, Check]]:
    reader = Reader(setting)
    for line, link in page.links():
        yield line, partial(links.check_link, page, link)
    for line, code in page.inline_code():
        yield line, partial(commands.check_mention, reader, code)
    for block in page.blocks:
        yield block.line, partial(block_check, reader, page, block)
    if page.path.parent.name == "docs":
        yield 1, partial(links.check_reachable, page, CHECKOUT / "README.md")
    if page.path.name == "oclgrind.md":
        yield 1, partial(oclgrind.check_coverage, Reader(setting), page)


def faults_of(setting: Setting, page: Page) -> list[str]:
    faults = []
    for line, check in checks(setting, page):
        try:
            for note in check() or []:
                print(f"{page.path.name}:{line}: {note}")
        except Fault as fault:
            faults.append(f"{page.path}:{line}: error: {fault}\n")
    return faults


if __name__ == "__main__":
    build, application, path = (Path(word).resolve() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        found = faults_of(Setting(build, application, Path(scratch)), Page(path))
    sys.exit("\n".join(found) or 0)
