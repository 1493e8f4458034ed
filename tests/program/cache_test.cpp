#include "base/hash.hpp"
#include "harness/drivers.hpp"
#include "program/application.hpp"
#include "program/cache.hpp"

#include <csignal>
#include <list>

namespace clforge::test {
namespace {

// Each load is a process of its own. Oclgrind is the driver because it starts and builds quickly.
class Cache : public testing::Test {
protected:
  Cache() {
    box.inject_fault("none");
    box.variables["FAULTY_DRIVER_WRAPS"] = oclgrind_library();
    box.write("a.h", "#include \"deep/b.h\"\n");
    box.write("deep/b.h", "#define VALUE 1\n");
    box.write("k.cl", "#include \"a.h\"\n" + kernel_that_stores("VALUE"));
  }

  std::string load() const {
    const RunResult result = box.run({loader, "k.cl"});
    return result.output + result.errors;
  }
  std::string third_load() const { return load(), load(), load(); }

  std::vector<fs::path> entries() const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator(folder))
      if (entry.path().filename().native().size() == 32)
        found.push_back(entry);
    return found;
  }

  DriverSandbox box;
  const std::string loader = build_folder() / "test-bin/load_and_check";
  const fs::path folder = box.home() / "cache/clforge/programs";
};

TEST_F(Cache, AnEditToANestedIncludeIsSeenWhateverItsTimeAndSize) {
  ASSERT_EQ(third_load(), "cache 1");
  const auto time = fs::last_write_time(box.folder() / "deep/b.h");
  fs::last_write_time(box.write("deep/b.h", "#define VALUE 2\n"), time);
  EXPECT_EQ(load(), "source 2");
}

TEST_F(Cache, WhatIsNotKnownForCertainIsNeverServed) {
  box.write("a.h", "#define NAME \"deep/b.h\"\n#include NAME\n");
  EXPECT_EQ(third_load(), "source 1");
  box.write("a.h", "#define VALUE sizeof __TIME__\n");
  EXPECT_EQ(third_load(), "source 9");
  box.write("a.h", "");
  box.variables["OCLGRIND_BUILD_OPTIONS"] = "-include deep/b.h";
  EXPECT_EQ(third_load(), "source 1");
}

TEST_F(Cache, ADriversVersionAndVariablesArePartOfTheKey) {
  box.write("a.h", "");
  box.variables["OCLGRIND_BUILD_OPTIONS"] = "-DVALUE=1";
  ASSERT_EQ(third_load(), "cache 1");
  box.variables["OCLGRIND_BUILD_OPTIONS"] = "-DVALUE=2";
  EXPECT_EQ(third_load(), "cache 2");
  box.variables["FAULT"] = "upgraded";
  EXPECT_EQ(load(), "source 2");
}

TEST_F(Cache, ADamagedOrRefusedEntryIsRebuilt) {
  ASSERT_EQ(third_load(), "cache 1");
  fs::resize_file(entries().at(0), 100);
  EXPECT_EQ(load(), "source 1");
  ASSERT_EQ(third_load(), "cache 1");
  box.variables["FAULT"] = "refuse-binaries";
  EXPECT_EQ(third_load(), "source 1");
}

TEST_F(Cache, EntriesArePrivateAndAFolderThatOthersCanWriteIsNotUsed) {
  ASSERT_EQ(third_load(), "cache 1");
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(entries().at(0)).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  fs::permissions(folder, fs::perms::all);
  EXPECT_EQ(load(), "source 1");
}

TEST_F(Cache, AnUnwritableOrFullDiskCostsOnlySpeed) {
  box.variables["XDG_CACHE_HOME"] = "/proc/self";
  EXPECT_EQ(third_load(), "source 1");

  // With a limit on file size, the second load's write fails partway, as on a full disk.
  box.variables["XDG_CACHE_HOME"] = box.home() / "cache";
  box.write("deep/b.h",
            "#define VALUE 1\nconstant int ballast[99999] = {[0 ... 99998] = 123456789};\n");
  load();
  EXPECT_EQ(box.run({"sh", "-c", "trap '' XFSZ; ulimit -f 300; exec \"$0\" k.cl", loader}).output,
            "source 1");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1) << "only the table of sightings";
}

TEST_F(Cache, SixteenProcessesShareItWhileSomeAreKilled) {
  // So small that entries are evicted, and so written again, all the time.
  box.variables["CLFORGE_CACHE_SIZE"] = "12K";
  // Every fourth is killed halfway through writing its first entry.
  Command killed = box.command({loader, "--churn", "1000"});
  killed.variables["LD_PRELOAD"] = build_folder() / "test-bin/kill_in_write.so";
  std::list<Process> processes;
  for (int i = 0; i < 16; ++i)
    processes.emplace_back(i % 4 == 0 ? killed : box.command({loader, "--churn", "20"}),
                           SpawnOptions{});
  int index = 0;
  for (Process& process : processes) {
    process.wait_until(Clock::time_point::max());
    EXPECT_EQ(process.finish().text(), (ExitStatus{0, index++ % 4 == 0 ? SIGKILL : 0}).text());
  }
  EXPECT_THAT(entries(), Not(IsEmpty()));
}

TEST(CacheFolder, AnEntryCutOrChangedAnywhereIsAbsent) {
  const TempFolder folder;
  const ProgramCache cache(folder.path(), 1 << 20);
  const std::string key = hash_of("key");
  cache.store(key, {"the binary", "the log"});
  ASSERT_EQ(cache.find(key)->binary, "the binary");
  const std::string whole = read_file(folder.path() / key);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    write_file(folder.path() / key, whole.substr(0, at));
    EXPECT_FALSE(cache.find(key));
    write_file(folder.path() / key,
               whole.substr(0, at) + static_cast<char>(whole[at] ^ 1) + whole.substr(at + 1));
    EXPECT_FALSE(cache.find(key));
  }
  write_file(folder.path() / hash_of("other"), whole);
  EXPECT_FALSE(cache.find(hash_of("other")));
}

TEST(CacheFolder, TheEntriesUsedLongestAgoMakeRoom) {
  const TempFolder folder;
  const ProgramCache cache(folder.path(), 250'000);
  const ProgramCache::Entry entry = {std::string(100'000, 'x')};
  cache.store(hash_of("a"), entry);
  cache.store(hash_of("b"), entry);
  for (const char* name : {"a", "b"})
    fs::last_write_time(folder.path() / hash_of(name),
                        fs::file_time_type::clock::now() - std::chrono::hours(1));
  ASSERT_TRUE(cache.find(hash_of("a")));
  cache.store(hash_of("c"), entry);
  EXPECT_TRUE(cache.find(hash_of("a")));
  EXPECT_FALSE(cache.find(hash_of("b")));
}

} // namespace
} // namespace clforge::test
