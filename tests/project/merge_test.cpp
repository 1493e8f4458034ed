#include "base/text.hpp"
#include "harness/sandbox.hpp"
#include "project/ide/generated_files.hpp"
#include "project/ide/json_outline.hpp"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

namespace clforge::test {
namespace {

using namespace ide;
using nlohmann::json;

TEST(MergeJson, ChangesOnlyWhatTheUserLeftAlone) {
  EXPECT_EQ(merge_json({.current = R"({ // Mine.
    "edited": "by me", /* why */
    "stale": 1,
    "follows": [1],
    "list": [{"label": "own"}, {"label": "ours", "x": 1},],
    "last": true // The end.
})",
                        .earlier = R"({"edited": 1, "stale": 1, "follows": [1], "deleted": 1,
                                       "list": [{"label": "ours", "x": 1}]})",
                        .wanted = R"({"edited": 2, "follows": [2], "deleted": 2, "new": 2,
                                      "list": [{"label": "ours", "x": 2}]})"}),
            R"({ // Mine.
    "edited": "by me", /* why */
    "follows": [2],
    "list": [{"label": "own"}, {"label": "ours", "x": 2},],
    "last": true, // The end.
    "new": 2
})");
}

TEST(MergeJson, NamesTheLineOfAFault) {
  for (const std::string& text : {std::string("{\n\"a\" 1}"), std::string("{\n/* open"),
                                  std::string("{}\n{}"), "\n" + std::string(100000, '[')})
    EXPECT_THAT(error_of([&] { merge_json({"f.json", text, "", "{}"}); }),
                AllOf(HasSubstr("f.json"), HasSubstr("line 2")));
}

json random_object(int depth) {
  json object = json::object();
  for (const char* key : {"a", "b \" // c", "é"})
    if (const int kind = *rc::gen::resize(100, rc::gen::inRange(0, depth > 0 ? 7 : 4)); kind > 0)
      object[key] = kind < 3    ? json(kind)
                    : kind == 3 ? json::array({1, "/*"})
                                : random_object(depth - 1);
  return object;
}

TEST(MergeJson, AnUneditedFileBecomesTheWantedOneAndKeepsItsComments) {
  EXPECT_TRUE(rc::check([] {
    const json earlier = random_object(2);
    const json wanted = random_object(2);
    const std::string text = earlier.dump(*rc::gen::element(-1, 0, 4));
    const std::string current =
        "// top\n" + (*rc::gen::arbitrary<bool>() ? replace_all(text, "\n", " // note\n") : text);
    const std::string result = merge_json({"f", current, earlier.dump(), wanted.dump(2)});
    RC_ASSERT(json::parse(result, nullptr, true, true) == wanted);
    RC_ASSERT(result.starts_with("// top\n"));
    RC_ASSERT(merge_json({"f", result, wanted.dump(2), wanted.dump(2)}) == result);
  }));
}

TEST(MergeJson, AnyTextIsReadOrRefused) {
  EXPECT_TRUE(rc::check([] {
    const auto text =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string("{}[]\":,/*\\1 \n")));
    try {
      RC_ASSERT(JsonOutline::parse(text, "f").end <= text.size());
    } catch (const Error&) {
      RC_ASSERT(!json::accept(text));
    }
  }));
}

TEST(MergeXml, ChangesOnlyWhatTheUserLeftAlone) {
  const std::string result = merge_xml(
      {.current =
           R"(<r><!-- mine --><a id="1" follows="1" edited="me"/><a id="own"/><a id="stale"/></r>)",
       .earlier = R"(<r><a edited="1" follows="1" id="1"/><a id="stale"/><a id="deleted"/></r>)",
       .wanted = R"(<r><a id="1" follows="2" edited="2"/><a id="deleted"/><a id="new"/></r>)"});
  EXPECT_THAT(result, AllOf(HasSubstr("<!-- mine -->"), HasSubstr(R"(follows="2" edited="me")"),
                            HasSubstr("own"), HasSubstr("new"), Not(HasSubstr("stale")),
                            Not(HasSubstr("deleted"))));
}

TEST(UpdateFiles, KeepsAFilesMannerAndWritesNoneIfOneIsBroken) {
  const Sandbox box;
  const fs::path file = box.write("a.json", "\xEF\xBB\xBF{\r\n  \"mine\": 1\r\n}\r\n");
  box.write("b.xml", "<r>");
  const ProjectFiles wanted = {{"a.json", "{\"new\": 2}"}, {"b.xml", "<r/>"}};
  EXPECT_THAT(error_of([&] { update_files(box.folder(), wanted); }), HasSubstr("b.xml"));
  EXPECT_THAT(read_file(file), Not(HasSubstr("new")));
  box.write("b.xml", "<r/>");
  update_files(box.folder(), wanted);
  EXPECT_EQ(read_file(file), "\xEF\xBB\xBF{\r\n  \"mine\": 1,\r\n  \"new\": 2\r\n}\r\n");
}

} // namespace
} // namespace clforge::test
