"""Runs the commands that a page shows, or else has clforge parse them, and compares the output."""

import json
import os
import re
import shlex
import textwrap
from dataclasses import dataclass, field

from page import Block, Fault
from reader import CHECKOUT, RULES, RULES_FILE, Reader

PROBE = "--no-such-option"


@dataclass
class Step:
    command: str  # Empty for output that is shown without its command.
    shown: list[str] = field(default_factory=list)
    typed: str = ""


def script_steps(text: str) -> list[Step]:
    return [Step(line) for line in map(str.strip, text.replace("\\\n", " ").splitlines())
            if line and not line.startswith("#")]


def workflow_steps(text: str) -> list[Step]:
    scripts = re.findall(r"(?m)^( *(?:- )?)run: *(?:\|\n((?:\1 .*\n)+)|(.+))",
                         re.sub(r"(?m)^( *)- run:", r"\1  run:", text))
    if not scripts:
        raise Fault("YAML is checked by its `run:` steps, and this has none")
    return script_steps("\n".join(textwrap.dedent(lines) + line for _, lines, line in scripts))


def console_steps(text: str) -> list[Step]:
    steps = [] if text.startswith("$ ") else [Step("")]
    for line in text.replace("\\\n", " ").splitlines():
        if line.startswith("$ "):
            steps.append(Step(line[2:]))
        elif line.startswith("(gdb) "):
            steps[-1].typed += line[6:] + "\n"
        elif line.strip():
            steps[-1].shown.append(line)
    return steps


def masked(line: str) -> str:
    for pattern in RULES["varying"]:
        line = re.sub(pattern, "*", line)
    return " ".join(line.split())


def compare(shown: list[str], output: str) -> None:
    """Each line must appear, in order. Others may lie between, and `...` stands for any text."""
    lines = iter(map(masked, output.replace("(gdb) ", "").splitlines()))
    for line in shown:
        pattern = ".*".join(map(re.escape, masked(line).split("...")))
        if not any(re.fullmatch(pattern, actual) for actual in lines):
            raise Fault(f"the page shows\n{line}\nbut the output is\n{output}\n"
                        "Copy the real line, or write `...` for what varies. The files that it "
                        f"is about are in tests/docs/scene, or in a [[sample]] of {RULES_FILE}.")


def invocations(command: str) -> list[list[str]]:
    """The arguments of each call of clforge in a line of shell, up to any `--`."""
    calls = []
    for found in re.finditer(r"(?:^|[(|&;]) *(?:\w+=\S+ +)*clforge ([^|&;<>()]*)", command):
        words = shlex.split(re.sub(r'"\$$', "X", found[1]), comments=True)
        calls.append(words[:words.index("--")] if "--" in words else words)
    return calls


def parse_only(reader: Reader, command: str) -> None:
    """With `--help` clforge checks the options' values, and with an unknown last option it names
    the first word that it does not take. Either way it does nothing else."""
    reader.must_run("bash -n -c " + shlex.quote(command))
    for script in re.findall(r"(?:^| )((?:scripts|bench|\.ci)/[\w-]+)(?= |$)", command):
        if not os.access(CHECKOUT / script, os.X_OK):
            raise Fault(f"there is no script {script}")
    for words in invocations(command):
        reader.must_run(shlex.join(["clforge", *words, "--help"]))
        refused = reader.run(shlex.join(["clforge", *words, PROBE]))
        if PROBE not in refused.output:
            raise Fault(f"`{command}` does not parse:\n{refused.output}")


def run_step(reader: Reader, step: Step) -> list[str]:
    """Returns what was not done as shown, and why."""
    for rule in RULES["not-run"]:
        if re.search(rule["command"], step.command):
            parse_only(reader, step.command)
            return [f"only parsed: {step.command.split('  #')[0].strip()} ({rule['reason']})"]
    command, notes = step.command, []
    for rule in RULES["stand-in"]:
        command, count = re.subn(rule["text"], rule["instead"], command)
        if count:
            notes = [f"ran as: {command.split('  #')[0].strip()} ({rule['reason']})"]
    result = reader.run(command, step.typed)
    shows_error = any(line.startswith("error: ") for line in step.shown)
    if result.status not in ((1, 2) if shows_error else (0, 1) if step.shown else (0,)):
        raise Fault(f"{result}\nMend the command, or add the files that it needs to "
                    f"tests/docs/scene. If no test can run it, give the reason in {RULES_FILE}.")
    compare(step.shown, result.output)
    return notes


def sample_for(reader: Reader, block: Block) -> tuple[Reader, str | None]:
    """A block with a [[sample]] gets a scene of its own, and the output of that sample's script."""
    for sample in RULES["sample"]:
        if re.search(sample["shows"], block.text):
            reader = Reader(reader.setting)
            return reader, reader.run(sample["script"]).output
    return reader, None


def required(output: str | None) -> str:
    if output is None:
        raise Fault("nothing says what prints this. Start the block with `$ COMMAND`, or add a "
                    f"[[sample]] to {RULES_FILE}.")
    return output


def check_commands(reader: Reader, block: Block) -> list[str]:
    reader, output = sample_for(reader, block)
    parse = {"console": console_steps, "yaml": workflow_steps}.get(block.language, script_steps)
    notes = []
    for step in parse(block.text):
        if step.command:
            notes += run_step(reader, step)
        else:
            compare(step.shown, required(output))
    return notes


def check_json(reader: Reader, block: Block) -> list[str]:
    """It must be JSON, and real output must have each of its keys."""
    try:
        json.loads(block.text)
    except ValueError as error:
        raise Fault(f"this is no JSON: {error}") from error
    output = required(sample_for(reader, block)[1])
    for key in re.findall(r'"[^"]+"(?=:)', block.text):
        if key + ":" not in output:
            raise Fault(f"the real output has no key {key}:\n{output}")
    return []


def check_mention(reader: Reader, code: str) -> None:
    """Prose shows commands in part, so only the names of subcommands and options are checked."""
    found = re.match(r"clforge(?:\s+help)?((?:\s+sdk)?\s+[a-z]+\b)?", code)
    if not found or not found[1]:
        return
    subcommand = " ".join(["clforge", *found[1].split()])
    usage = reader.must_run(subcommand + " --help").output
    if subcommand not in usage:
        raise Fault(f"there is no `{subcommand}`")
    for option in re.findall(r"--[a-z][a-z-]+", re.split(r"\s--\s", code)[0]):
        if not re.search(option + r"(?![a-z-])", usage):
            raise Fault(f"`{subcommand}` has no option `{option}`")
