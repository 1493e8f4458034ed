"""gdb's side of `clforge debug`. The device's side is src/device/jit/debug."""

import itertools
import os
import re
import shlex
import struct
from typing import Any, Iterator, Optional, Sequence, Tuple

import gdb

# As in work_item_choice.hpp.
FIRST_TO_STOP, STOPPED, ONE, ALL = range(4)

OWN_FILES = ("libclforge-device", "libOpenCL", "clforge-agent", "libc.", "libstdc++")


class DeviceState:
    """The device's `clforge_debug_state`, by the indices of its words."""

    MODE, IS_RUNNING, GLOBAL_ID, LOCAL_ID, GROUP_ID, HAS_CHOICE = 0, 4, 5, 8, 11, 14

    def __init__(self) -> None:
        """Raises gdb.error unless a process has the device loaded."""
        self.address = int(gdb.parse_and_eval("(unsigned long) &clforge_debug_state"))

    def read(self, index: int, count: int = 1) -> Tuple[int, ...]:
        memory = gdb.selected_inferior().read_memory(self.address + 8 * index, 8 * count)
        return struct.unpack(f"={count}Q", memory)

    def write(self, index: int, words: Sequence[int]) -> None:
        data = struct.pack(f"={len(words)}Q", *words)
        gdb.selected_inferior().write_memory(self.address + 8 * index, data)

    def ids_text(self) -> str:
        ids = [",".join(map(str, self.read(index, 3)))
               for index in (self.GLOBAL_ID, self.LOCAL_ID, self.GROUP_ID)]
        return "work-item ({}), local id ({}), work-group ({})".format(*ids)


def running_state() -> Optional[DeviceState]:
    """The device's state, if a work-item is running."""
    try:
        state = DeviceState()
        return state if state.read(state.IS_RUNNING)[0] else None
    except gdb.error:
        return None


def require_running_state() -> DeviceState:
    state = running_state()
    if not state:
        raise gdb.GdbError("No work-item is running.")
    return state


def is_in_kernel(frame: Any) -> bool:
    symtab = frame.find_sal().symtab
    return bool(symtab and symtab.objfile.filename.startswith("<in-memory"))


def is_past_kernel(frame: Any) -> bool:
    return not frame.find_sal().symtab and (frame.name() or "").startswith(("cl.", "cl["))


def frames() -> Iterator[Any]:
    frame = gdb.newest_frame()
    while frame:
        yield frame
        frame = frame.older()


class WorkItem(gdb.Command):  # type: ignore[misc]
    """Show the current work-item, or choose those in which breakpoints stop.
Usage: work-item [X[,Y[,Z]] | all | first]
`first` stops in any work-item, and then keeps to that one for the rest of its launch."""

    def __init__(self) -> None:
        super().__init__("work-item", gdb.COMMAND_BREAKPOINTS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        choice = ",".join(argument.lower().replace(",", " ").split())
        if not choice:
            print(require_running_state().ids_text())
            return
        if re.fullmatch(r"[0-9]{1,19}(,[0-9]{1,19}){0,2}", choice):
            words = [ONE, *map(int, choice.split(",")), 0, 0][:4]
        elif choice in ("all", "first"):
            words = [ALL if choice == "all" else FIRST_TO_STOP]
        else:
            raise gdb.GdbError("Give a global id such as `5` or `5,2,0`, or `all` or `first`.")
        gdb.execute(f"set environment CLFORGE_DEVICE_WORK_ITEM={choice}")
        # The process has its environment already, and may load the device later.
        session.unwritten_choice = words
        session.write_choice()


class Id(gdb.Function):  # type: ignore[misc]
    """The current work-item's id in a dimension, as OpenCL C's function of this name gives it."""

    def __init__(self, name: str, index: int) -> None:
        super().__init__(name)
        self.index = index

    def invoke(self, dimension: Any) -> int:
        ids = require_running_state().read(self.index, 3)
        return ids[int(dimension)] if 0 <= int(dimension) < 3 else 0


class FindingBreakpoint(gdb.Breakpoint):  # type: ignore[misc]
    """Lets the device return to the user's line and stops there, so that stepping goes on."""

    def __init__(self) -> None:
        super().__init__("clforge_at_finding", internal=True)
        self.silent = True

    def stop(self) -> bool:
        session.is_at_finding = True
        for frame in frames():
            symtab = frame.find_sal().symtab
            is_own = os.path.basename(gdb.solib_name(frame.pc()) or "").startswith(OWN_FILES)
            if symtab and not is_own:
                gdb.Breakpoint(f"*{frame.pc()}", internal=True, temporary=True).silent = True
                return False
        return True


class KernelFramesOnly:
    """Ends a backtrace at the kernel. Below it are only the device's own frames."""

    name = "clforge"
    priority = 100
    enabled = True

    def filter(self, decorators: Iterator[Any]) -> Iterator[Any]:
        was_in_kernel = False
        for decorator in decorators:
            in_kernel = is_in_kernel(decorator.inferior_frame())
            if was_in_kernel and not in_kernel:
                return
            was_in_kernel = in_kernel
            yield decorator


class Session:
    def __init__(self) -> None:
        self.finding_breakpoint: Optional[FindingBreakpoint] = None
        self.is_at_finding = False
        self.is_sifting = False
        self.unwritten_choice: Sequence[int] = ()
        self.shown_ids = ""

    def write_choice(self) -> None:
        try:
            if self.unwritten_choice and gdb.selected_inferior().pid:
                state = DeviceState()
                state.write(state.MODE, self.unwritten_choice)
                state.write(state.HAS_CHOICE, [1])
            self.unwritten_choice = ()
        except gdb.error:
            pass

    def on_new_objfile(self, event: Any) -> None:
        if "libclforge-device" not in os.path.realpath(event.new_objfile.filename or ""):
            return
        self.write_choice()
        self.finding_breakpoint = self.finding_breakpoint or FindingBreakpoint()

    def on_breakpoint(self, point: Any) -> None:
        """`break copy` also finds each `copy` in a class or namespace of clforge or libstdc++."""
        if self.is_sifting or not point.visible or not re.fullmatch(r"\w+", point.location or ""):
            return
        self.is_sifting = True  # Each change is an event of its own.
        try:
            for place in point.locations:
                owner = gdb.solib_name(place.address) or gdb.current_progspace().filename or ""
                if (place.enabled and os.path.basename(owner).startswith(OWN_FILES)
                        and "::" in gdb.execute(f"info symbol {place.address}", to_string=True)):
                    place.enabled = False
        finally:
            self.is_sifting = False

    def on_stop(self, event: Any) -> None:
        state = running_state() if any(map(is_in_kernel, itertools.islice(frames(), 16))) else None
        if state:
            if state.read(state.MODE)[0] == FIRST_TO_STOP:
                state.write(state.MODE, [STOPPED, *state.read(state.GLOBAL_ID, 3)])
            if isinstance(event, gdb.BreakpointEvent) or state.ids_text() != self.shown_ids:
                self.shown_ids = state.ids_text()
                print(f"[{self.shown_ids}]")
        elif running_state() and not self.is_at_finding and is_past_kernel(gdb.newest_frame()):
            print("The work-item has ended; `continue` runs the others.")
        if self.is_at_finding:
            self.is_at_finding = False
            print("Stopped at a finding.")
            gdb.execute("frame")


def start() -> None:
    command = os.path.join(os.path.dirname(os.path.abspath(__file__)), "../../bin/clforge")
    gdb.execute(f"set exec-wrapper {shlex.quote(os.path.normpath(command))} debug --in-place --")
    gdb.execute("set startup-with-shell on")
    gdb.execute("set breakpoint pending on")  # A kernel has no code until its first launch.
    gdb.execute("set print thread-events off")  # Each build has a thread.
    WorkItem()
    Id("get_global_id", DeviceState.GLOBAL_ID)
    Id("get_local_id", DeviceState.LOCAL_ID)
    Id("get_group_id", DeviceState.GROUP_ID)
    gdb.frame_filters[KernelFramesOnly.name] = KernelFramesOnly()
    gdb.events.new_objfile.connect(session.on_new_objfile)
    gdb.events.breakpoint_created.connect(session.on_breakpoint)
    gdb.events.breakpoint_modified.connect(session.on_breakpoint)
    gdb.events.stop.connect(session.on_stop)


if KernelFramesOnly.name not in gdb.frame_filters:
    session = Session()
    start()
