// Runs a command that must not be reachable from outside, such as adbd, which gives a root shell to
// whoever connects to it on any TCP address or over vsock. It first proves that this process has a
// network of its own and cannot use vsock, which no network namespace confines.
//
// usage: confine OUTER-NETWORK COMMAND...
// OUTER-NETWORK is what /proc/self/ns/net pointed to before the namespace was entered.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <errno.h>
#include <ifaddrs.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <net/if.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "the filter is written for x86-64 and AArch64"
#endif

// The kernel never answers `socket` with this, so it shows that the filter did.
#define REFUSAL EKEYREJECTED
#define FIRST_X32_CALL 0x40000000

static void require(int holds, const char* otherwise) {
  if (!holds) {
    fprintf(stderr, "confine: refusing to start it, because %s\n", otherwise);
    exit(2);
  }
}

static int has_only_loopback(void) {
  struct ifaddrs* interfaces = NULL;
  int answer = getifaddrs(&interfaces) == 0;
  for (const struct ifaddrs* each = interfaces; each; each = each->ifa_next)
    if ((each->ifa_flags & IFF_UP) && !(each->ifa_flags & IFF_LOOPBACK))
      answer = 0;
  freeifaddrs(interfaces);
  return answer;
}

// io_uring and the other ABIs have ways of their own to make a socket, so they are refused whole.
static int install_filter(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 0, 7),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 5, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_io_uring_setup, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 2),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_VSOCK, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | REFUSAL)};
  const struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

int main(int argc, char** argv) {
  require(argc > 2 && strncmp(argv[1], "net:[", 5) == 0, "no outer network and command were given");
  char network[64] = "";
  require(readlink("/proc/self/ns/net", network, sizeof network - 1) > 0 &&
              strcmp(network, argv[1]) != 0,
          "it would be in the machine's network");
  require(has_only_loopback(), "its network has more than loopback");
  require(install_filter(), "the seccomp filter cannot be installed");
  require(socket(AF_VSOCK, SOCK_STREAM, 0) < 0 && errno == REFUSAL, "vsock is not refused");
  execvp(argv[2], argv + 2);
  perror(argv[2]);
  return 127;
}
