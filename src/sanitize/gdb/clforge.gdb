# Source this in gdb before `run`. The program then runs on clforge's built-in device, where
# breakpoints on the lines of kernels are hit. It needs gdb with Python.

# gdb does not tell a command file its path, but has it open.
python
import glob, os
gdb.execute("source " + next(
    os.path.join(os.path.dirname(path), "clforge_gdb.py")
    for path in map(os.path.realpath, glob.glob("/proc/self/fd/*"))
    if os.path.basename(path) == "clforge.gdb"))
end
