"""A Markdown page, taken apart into code blocks, prose, links and anchors."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^ *```(\S*)[^\n]*\n(.*?)^ *``` *$", re.MULTILINE | re.DOTALL)


class Fault(Exception):
    """Something in a page is wrong. The text says what its writer can do."""


@dataclass
class Block:
    line: int
    language: str
    text: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.blocks = [Block(self.line_of(fence), fence[1], textwrap.dedent(fence[2]))
                       for fence in FENCE.finditer(self.text)]
        # Blanked and not removed, so that positions stay.
        self.prose = FENCE.sub(lambda fence: re.sub(".", " ", fence[0]), self.text)

    def line_of(self, found: re.Match[str]) -> int:
        return self.text.count("\n", 0, found.start()) + 1

    def find(self, pattern: str) -> list[tuple[int, str]]:
        """The line and the first group of each match in the prose."""
        return [(self.line_of(found), found[1]) for found in re.finditer(pattern, self.prose)]

    def links(self) -> list[tuple[int, str]]:
        return [(line, target) for line, target in self.find(r"\]\(([^)\s]+)\)")
                if not re.match("[a-z]+:", target)]

    def inline_code(self) -> list[tuple[int, str]]:
        return self.find("`([^`]+)`")

    def anchors(self) -> list[str]:
        """As GitHub makes them of the headings."""
        names = [re.sub(r"\]\([^)]*\)|[^\w -]", "", heading).lower().replace(" ", "-")
                 for _, heading in self.find(r"(?m)^#+ +(.*\S)")]
        return [f"{name}-{names[:at].count(name)}" if name in names[:at] else name
                for at, name in enumerate(names)]
