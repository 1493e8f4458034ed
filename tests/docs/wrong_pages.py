"""Each kind of check finds a fault that is planted in a page.

usage: wrong_pages.py BUILD-FOLDER APPLICATION
"""

import sys
import tempfile
from pathlib import Path

from check_page import faults_of
from page import Page
from reader import Setting

# A page, and part of its one fault.
WRONG = {
    "[a](gone.md)": "leads to no file",
    "# Here\n[a](#here) [b](#there)": "#there",
    "`clforge test --gone`": "no option `--gone`",
    "`clforge gone`": "gone",
    "```\ntext\n```": "name the block's language",
    "```sh\nclforge check gone.cl\n```": "exited with 2",
    "```sh\nclforge test --target adb --gone\n```": "--gone",
    "```sh\nclforge compile a.cl --target adb --emit gone -o a\n```": "gone",
    "```sh\nscripts/gone\n```": "no script",
    "```yaml\nsteps:\n  - run: |\n      true\n      false\n```": "`false` exited",
    "```console\n$ clforge check blur.cl\nchecked 2 files...\n```": "the page shows",
    "```console\nwords\n```": "nothing says what prints this",
    '```json\n{"CL_DEVICE_LOCAL_MEM_SIZE": 1, "gone": 1}\n```': 'no key "gone"',
    "```toml\n[env.a]\ngone = 1\n```": "gone",
    "```toml\n[sdk.pocl]\ngone = 1\n```": "gone",
    "```toml\n[[failure]]\ngone = 1\n```": "gone",
    "```c\ngone();\n```": "compiles neither",
    "```c\n/*!\n[config]\n!*/\nkernel void k() { gone(); }\n```": "gone",
    "```cmake\nclforge_gone()\n```": "clforge_gone",
}

if __name__ == "__main__":
    missed = []
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
        path = setting.scratch / "page.md"
        for text, wanted in WRONG.items():
            path.write_text(text + "\n", encoding="utf-8")
            faults = faults_of(setting, Page(path))
            if len(faults) != 1 or wanted not in faults[0]:
                missed.append(f"{text}\nmust give one fault with `{wanted}`, and gave {faults}")
    sys.exit("\n".join(missed) or 0)
