#include "fixture.hpp"

namespace clforge::test {
namespace {

class Sources : public Application {
protected:
  // "FILE:LINE" of the one finding, whose excerpt must be the faulty line.
  std::string place(Words steps) const {
    steps.emplace_back("launch");
    EXPECT_THAT(sanitize(steps, {"--report", "r.json"}), Exits(1));
    EXPECT_EQ(query(".findings[].source_line", "r.json"), "out[i + 1] = round;");
    return query(R"jq(.findings[] | "\(.file):\(.line)")jq", "r.json");
  }
};

TEST_F(Sources, AStringGetsTheNameOfTheFileThatItCameFrom) {
  EXPECT_EQ(place({"file", "bad.cl", "build"}), "bad.cl:3");
  EXPECT_EQ(place({"text", "#define A 1\n\n", "file", "bad.cl", "text", "\nconstant int b = 0;",
                   "build"}),
            "bad.cl:3");
  write("first.cl", "int f() {\n  return 1;\n}");
  EXPECT_EQ(place({"file", "first.cl", "file", "bad.cl", "build"}), "bad.cl:3");
  fs::remove(folder() / "bad.cl");
  write("a/b c/é.cl", "\xEF\xBB\xBF\r\n" + replace_all(bad_kernel, "\n", "\r\n"));
  EXPECT_EQ(place({"file", "a/b c/é.cl", "build"}), "a/b c/é.cl:4");
}

TEST_F(Sources, TheOriginalIsPreferredToABuildTreesCopy) {
  fs::remove(folder() / "bad.cl");
  write("build/CMakeCache.txt", "");
  write("build/bad.cl", bad_kernel);
  write("src/kernels/bad.cl", bad_kernel);
  EXPECT_EQ(place({"file", "build/bad.cl", "build"}), "src/kernels/bad.cl:3");
}

TEST_F(Sources, AStringInHostCodeIsFoundThere) {
  fs::remove(folder() / "bad.cl");
  write("blur.py", std::string("import pyopencl\nSOURCE = '''\n") + bad_kernel + "'''\n");
  EXPECT_EQ(place({"text", std::string("\n") + bad_kernel, "build"}), "blur.py:5");
}

TEST_F(Sources, MarksAndIncludesKeepTheirNames) {
  EXPECT_EQ(place({"text", "#line 40 \"gone.cl\"\n", "file", "bad.cl", "build"}), "gone.cl:42");
  EXPECT_EQ(place({"text", "#include \"bad.cl\"\n", "options", "-I .", "build"}), "bad.cl:3");
}

TEST_F(Sources, AnyOtherIsSavedForTheUserAlone) {
  fs::remove(folder() / "bad.cl");
  const std::string found = place({"text", bad_kernel, "build"});
  ASSERT_THAT(found, testing::EndsWith("/k.cl:3"));
  const fs::path copy = found.substr(0, found.size() - 2);
  EXPECT_EQ(read_file(copy), bad_kernel);
  EXPECT_EQ(fs::status(copy).permissions() & fs::perms::others_all, fs::perms::none);
}

TEST_F(Sources, TheValueOfLineIsKept) {
  write("line.cl", "kernel void k(global int* out, int r) { out[get_global_id(0)] = __LINE__; }");
  EXPECT_EQ(sanitize({"text", "\n\n", "file", "line.cl", "build", "launch"}).output,
            "out[0] is 3\n");
}

TEST_F(Sources, ACachedBinaryKeepsItsLinesAndOneWithoutIsRefused) {
  const Words steps = {"file", "bad.cl", "cached", "k.bin"};
  EXPECT_EQ(sanitize(steps, {"--checks", "none"}).output, "from source\n");
  EXPECT_EQ(sanitize(steps, {"--checks", "none"}).output, "from the binary\n");
  EXPECT_EQ(sanitize(steps).output, "from source\n");
  EXPECT_EQ(place({"cached", "k.bin"}), "bad.cl:3");
  fs::create_directory(folder() / "moved");
  fs::rename(folder() / "bad.cl", folder() / "moved/bad.cl");
  EXPECT_EQ(place({"cached", "k.bin"}), "moved/bad.cl:3");
  fs::remove_all(folder() / "moved");
  EXPECT_EQ(place({"cached", "k.bin"}), "moved/bad.cl:3");
}

} // namespace
} // namespace clforge::test
