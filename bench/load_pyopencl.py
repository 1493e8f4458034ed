"""load_pyopencl.py FILE: as load.cpp, through PyOpenCL and its cache on disk."""

import sys
import time
from pathlib import Path

import pyopencl
import pyopencl.cache  # Imported now, so that its import is not timed.


def main(file: Path) -> None:
    context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices()[:1])
    start = time.perf_counter()
    program = pyopencl.Program(context, file.read_text()).build(["-I", str(file.parent)])
    built = time.perf_counter()
    if not program.all_kernels():
        sys.exit("the program has no kernel")
    # Its kernels are not timed, because PyOpenCL also generates Python code for each.
    print((built - start) * 1000)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
