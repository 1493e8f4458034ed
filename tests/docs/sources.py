"""Builds the code that a page shows, and has clforge read its TOML."""

import re
import tomllib

from page import Block, Fault
from reader import RULES, RULES_FILE, Reader

C_FLAGS = '-Wall -Werror -Wno-unused -DCL_TARGET_OPENCL_VERSION=300 -I"$CHECKOUT/include" -I.'
BUILDS = {
    "c": f"cc -std=c99 -fsyntax-only {C_FLAGS} shown.c",
    "cpp": f"c++ -std=c++17 -fsyntax-only {C_FLAGS} shown.cpp",
    "cl": "clforge check shown.cl",
}


def framed(ending: str, text: str) -> str:
    includes = "".join(re.findall(r"(?m)^#include.*\n", text))
    frame: str = RULES["frame"][ending]
    return includes + frame.replace("@SHOWN@", re.sub(r"(?m)^#include.*\n", "", text))


def check_test(reader: Reader, block: Block, page_text: str) -> None:
    """A kernel test takes its kernel's name. One that the page shows failing joins the scene."""
    kernel = re.search(r"kernel void (\w+)", block.text)
    name = f"{kernel[1]}.cl" if kernel else f"shown.{block.language}"
    if re.search(f"FAIL +{re.escape(name)}", page_text):
        reader.write(name, block.text)
        return
    reader = Reader(reader.setting)
    reader.write(name, block.text)
    reader.must_run(f"clforge test {name} --device builtin")


def check_code(reader: Reader, block: Block) -> None:
    """As a whole file, or else as statements in a frame. OpenCL C is marked as C too."""
    reader = Reader(reader.setting)
    if "blur.cl.h" in block.text:
        reader.must_run("clforge compile blur.cl --emit source --embed blur_cl -o blur.cl.h")
    tried = []
    for ending in {"c": ["cl", "c"], "cpp": ["cpp"]}.get(block.language, ["cl"]):
        for text in framed(ending, block.text), block.text:
            reader.write("shown." + ending, text)
            if (result := reader.run(BUILDS[ending])).status == 0:
                return
            tried.append(str(result))
    raise Fault("\n".join(tried) + "\nThis compiles neither as a file nor as statements. If it "
                f"uses a name that the page takes as given, add that to [frame] in {RULES_FILE}.")


def check_cmake(reader: Reader, block: Block) -> None:
    """As the end of a project, which gets the lines that it lacks. Its tests must pass."""
    reader = Reader(reader.setting)
    start = ["cmake_minimum_required(VERSION 3.22)", "project(app CXX)", "enable_testing()",
             "find_package(clforge REQUIRED)", "add_executable(app main.cpp)"]
    lacking = [line for line in start if line.partition("(")[0] + "(" not in block.text]
    reader.write("CMakeLists.txt", "\n".join([*lacking, block.text]))
    reader.write("main.cpp", "int main() {}\n")
    reader.must_run("cmake -B build -G Ninja && ninja -C build && ctest --test-dir build -V")


def check_toml(reader: Reader, block: Block) -> list[str]:
    """One that starts with `# clforge.toml` is the manifest for the commands after it."""
    try:
        tables = tomllib.loads(block.text)
    except tomllib.TOMLDecodeError as error:
        raise Fault(f"this is no TOML: {error}") from error
    if block.text.startswith("# clforge.toml"):
        reader.write("clforge.toml", block.text)
        reader.must_run(RULES["manifest-files"])
    reader = Reader(reader.setting)
    text = block.text if "format" in tables else "format = 1\n" + block.text
    for table, command in RULES["toml-readers"].items():
        if table in tables:
            reader.write("shown.toml", text)
            reader.must_run(command)
            return []

    reader.write("clforge.toml", text)
    reader.must_run(RULES["manifest-files"] + "\nclforge metadata")
    # None of these reaches a target or a server.
    commands = [f"clforge build --clean --env {name}" for name in tables.get("env", {})]
    commands += ["clforge sdk list --all"] if "sdk" in tables else []
    deploy = tables.get("deploy", {})
    commands += [f"clforge test --list --suite {name}" for name in deploy.pop("suites", {})]
    commands += ["clforge deploy --dry-run --target local"] if deploy else []
    notes = []
    for result in map(reader.run, commands):
        if result.status != 0:
            reasons = [rule["reason"] for rule in RULES["absent"]
                       if re.search(rule["error"], result.output)]
            if not reasons:
                raise Fault(f"{result}\nIf it names a file of the reader's, make that in "
                            f"`manifest-files` of {RULES_FILE}, or excuse it with [[absent]].")
            notes.append(f"read in part: {result.command} ({reasons[0]})")
    return notes
