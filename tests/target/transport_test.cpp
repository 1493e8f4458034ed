// The parts of a connection, with `local` as the target. scripts/test-targets has the real servers.

#include "base/text.hpp"
#include "harness/sandbox.hpp"
#include "support/installation.hpp"
#include "target/cross_toolchain.hpp"
#include "target/elf.hpp"
#include "target/target.hpp"

#include <rapidcheck/gtest.h>

#include <csignal>

namespace clforge::test {
namespace {

using Words = std::vector<std::string>;
using protocol::Relay;

class LocalTarget : public testing::Test {
protected:
  LocalTarget() {
    std::signal(SIGPIPE, SIG_IGN);
    ::setenv("CLFORGE_TARGET_FOLDER", (box.folder() / "it's $here").c_str(), 1);
    target.emplace(
        TargetAddress::parse("local"),
        [](const Machine&) { return AgentFile{installed_program("clforge-agent")}; },
        std::stop_token());
  }

  Sandbox box;
  std::optional<Target> target;
};

TEST(Address, AHostOrSerialIsOneWordAndNeverAnOption) {
  EXPECT_THAT(TargetAddress::parse(" SSH:me@a b ").shell,
              testing::IsSupersetOf({"ssh", "--", "me@a b"}));
  EXPECT_THAT(TargetAddress::parse("ssh://me@board:22").shell,
              testing::Contains("ssh://me@board:22"));
  EXPECT_THAT(join(TargetAddress::parse("adb:10.0.0.2:5555").shell, " "),
              HasSubstr("adb -s 10.0.0.2:5555 shell"));
  EXPECT_THAT(join(TargetAddress::parse("ssh:board").shell, " "), Not(HasSubstr("HostKey")));
  for (const char* text : {"ssh:-v", "ssh", "adb:", "board", "local:x", ""})
    EXPECT_THAT(error_of([&] { TargetAddress::parse(text); }), HasSubstr("is no target")) << text;
}

TEST(Address, OnlySlurmCanBeNamedTwice) {
  Words names;
  for (const TargetAddress& address : parse_targets({"adb", "slurm", "ADB", "slurm"}))
    names.push_back(address.name);
  EXPECT_THAT(names, ElementsAre("adb", "slurm", "slurm #2"));
}

RC_GTEST_FIXTURE_PROP(LocalTarget, AnyWordsAndVariablesArriveUnchanged, (Words words)) {
  std::string expected;
  for (std::string& word : words) {
    std::erase(word, '\0');
    expected += word + "|";
  }
  const std::string value = expected;
  words.insert(words.begin(),
               {"sh", "-c", R"(for w; do printf '%s|' "$w"; done; printf %s "$V")", "sh"});
  RC_ASSERT(target->run({words, {}, {{"V", value}}}).output == expected + value);
}

TEST_F(LocalTarget, AProgramKeepsItsStreamsAndItsEnd) {
  const RunResult exited = target->run({{"sh", "-c", "pwd; echo no >&2; exit 255"}, box.folder()});
  EXPECT_THAT(exited, Exits(255));
  EXPECT_EQ(exited.output, box.folder().native() + "\n");
  EXPECT_EQ(exited.errors, "no\n");
  EXPECT_EQ(target->run({{"sh", "-c", "kill -SEGV $$"}}).status.signal, SIGSEGV);
  EXPECT_TRUE(target->run({{"sleep", "600"}}, {.timeout = Seconds(0.05)}).timed_out);
  EXPECT_THAT(error_of([&] { target->run({{"/absent"}}); }), HasSubstr("No such file"));
}

TEST_F(LocalTarget, AStreamThatNobodyReadsHoldsUpNoOther) {
  const Pipe unread;
  const auto flood = target->start({{"yes"}}, {.output = unread.write_end.get()});
  std::string bytes(20 << 20, '\0');
  for (std::size_t i = 0; i < bytes.size(); i += 997)
    bytes[i] = static_cast<char>(i);
  EXPECT_TRUE(target->run({{"cat"}}, {.input = bytes}).output == bytes);
  EXPECT_EQ(flood->finish().signal, SIGKILL);
}

TEST_F(LocalTarget, FilesAreCheckedWhereTheyArrive) {
  const std::string large(2 * protocol::file_piece_size, 'x');
  FileEntry entry =
      FileEntry::of_file(box.folder() / "a/-b \"c\"\n\xFF", box.write("large", large));
  const auto files = target->open_files();
  files->write({entry});
  EXPECT_TRUE(files->read(entry.path, large.size() + 1) == large);
  EXPECT_EQ(entry.signature, protocol::text_signature(large));
  EXPECT_THAT(files->list(box.folder() / "a"), ElementsAre(entry.path.filename()));

  box.write("large", "changed");
  EXPECT_THAT(error_of([&] { files->write({entry}); }), HasSubstr("differs from the original"));
}

TEST_F(LocalTarget, TheRunsFilesGoWithItAndTheAgentStays) {
  const fs::path folder = target->make_folder({FileEntry::of_text("note", "text")});
  const fs::path home = target->home();
  EXPECT_EQ(read_file(folder / "note"), "text");
  EXPECT_EQ(fs::status(home / "kept").permissions(), fs::perms::owner_all);
  target.reset();
  EXPECT_TRUE(fs::is_empty(home / "runs"));
  EXPECT_FALSE(fs::is_empty(home / "kept"));
}

RC_GTEST_PROP(Packets, AChangedOneIsHandledOrIsAnError, (char byte)) {
  const std::string body = protocol::pack({"3", "0"});
  std::string bytes = protocol::FrameHeader{'D', 5 + body.size()}.bytes() + "x1111" + body;
  bytes[*rc::gen::inRange<std::size_t>(0, bytes.size())] = byte;
  Pipe link;
  RC_ASSERT(::write(link.write_end.get(), bytes.data(), bytes.size()) > 0);
  Relay relay(std::move(link.read_end), std::move(link.write_end));
  try {
    relay.step({}, 0, [](Relay::Kind, std::uint32_t, std::string_view received) {
      RC_ASSERT(protocol::unpack(received, 2) == Words({"3", "0"}));
    });
  } catch (const Error& error) {
    RC_ASSERT(contains(error.what(), "damaged"));
  }
}

TEST(Elf, ALibrarySaysItsNameAndNeeds) {
  const auto library = ElfFile::read(build_folder() / "lib/libclforge.so");
  ASSERT_TRUE(library);
  EXPECT_EQ(library->soname, "libclforge.so.0");
  EXPECT_THAT(library->needed, testing::Contains("libOpenCL.so.1"));
  const auto foreign = ElfFile::read(package_files("libc6-arm64-cross", "/libm.so.6").front());
  EXPECT_EQ(foreign->abi, (Abi{64, 183}));
  EXPECT_FALSE(ElfFile::read(source_folder() / "README.md"));
}

RC_GTEST_PROP(Elf, AChangedOrCutFileIsReadOrIsAnError, (char byte)) {
  static const std::string whole = read_file(build_folder() / "test-bin/faulty_driver.so");
  std::string bytes = whole.substr(0, whole.size() - *rc::gen::inRange<std::size_t>(0, 16000));
  bytes[*rc::gen::inRange<std::size_t>(4, std::min<std::size_t>(700, bytes.size()))] = byte;
  const Sandbox box;
  try {
    RC_ASSERT(ElfFile::read(box.write("library", bytes)).has_value());
  } catch (const Error& error) {
    RC_ASSERT(contains(error.what(), "cannot read"));
  }
}

TEST(CrossToolchain, FitsTheMachineOrSaysWhatToInstall) {
  EXPECT_EQ(toolchain_for({"aarch64"}).triple, "aarch64-linux-gnu");
  EXPECT_THAT(error_of([] { toolchain_for({"m68k"}); }), HasSubstr("g++-m68k-linux-gnu"));
  ::unsetenv("ANDROID_NDK_ROOT");
  ::unsetenv("ANDROID_NDK_HOME");
  EXPECT_THAT(error_of([] { toolchain_for({"aarch64", true}); }), HasSubstr("ANDROID_NDK_HOME"));

  const Sandbox box;
  const fs::path clang = box.write("toolchains/llvm/prebuilt/linux-x86_64/bin/clang++", "");
  ::setenv("ANDROID_NDK_HOME", box.folder().c_str(), 1);
  const Toolchain phone = toolchain_for({"armv8l", true});
  EXPECT_THAT(phone.cxx_compiler, ElementsAre(clang, "--target=armv7a-linux-androideabi24"));
  EXPECT_EQ(phone.cmake_settings.at("ANDROID_ABI"), "armeabi-v7a");
  EXPECT_THAT(error_of([&] { ndk_toolchain(box.folder(), "arm64-v8", 30); }),
              HasSubstr("arm64-v8a"));
}

} // namespace
} // namespace clforge::test
