// Nothing in this library is destroyed when the process exits. An application's static objects and
// exit handlers may be older than the library, so they run after its destructors would have, and
// they still release programs, finish queues and even launch kernels. Its other threads may be in
// the compiler, too. The linker sends each registration of a destructor here, LLVM's among them.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name.
extern "C" int __wrap___cxa_atexit(void (*)(void*), void*, void*) {
  return 0;
}
