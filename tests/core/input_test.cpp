#include <gmock/gmock.h>

#include "core/input/keys.hpp"
#include "core/text.hpp"
#include "support.hpp"

namespace sluice {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Sample {
  double size = 1;
  int count = 2;
  bool flag = false;
  int mode = 0;
  Vec3d direction;
};

void declare(input::Keys& keys, Sample& sample) {
  keys.add("SIZE", sample.size, "A size.").above(0);
  keys.add("COUNT", sample.count, "A count.");
  keys.add("FLAG", sample.flag, "A flag.");
  keys.choice("MODE", sample.mode, {{"None", 0}, {"Fast", 1}}, "A mode.").refusing("Magic", "magic");
  keys.add("DIRECTION", sample.direction, "A direction.");
  keys.unsupported("heat", {{"HEAT", "false"}, {"HEAT_*", "0"}});
}

Sample read(const std::string& yaml, const std::string& assignment = "") {
  input::Document document = input::Document::from_text(yaml, "case.yaml");
  if (!assignment.empty()) document.set(assignment);
  Sample sample;
  input::Keys sections;
  sections.section("A/B", sample, "A section.");
  sections.harmless({"TITLE"});
  sections.read({document.root(), ""});
  return sample;
}

std::string error_of(const std::string& yaml, const std::string& assignment = "") {
  return test::message_of<InputError>([&] { read(yaml, assignment); });
}

TEST(Input, TheKeyDecidesTheType) {
  const Sample sample =
      read("A/B: {SIZE: '1e-10', COUNT: +7, FLAG: YES, MODE: Fast, DIRECTION: '.5  1. -0x1p1', HEAT: off}");
  EXPECT_EQ(sample.size, 1e-10);
  EXPECT_EQ(sample.count, 7);
  EXPECT_TRUE(sample.flag);
  EXPECT_EQ(sample.mode, 1);
  EXPECT_EQ(sample.direction, (Vec3d{0.5, 1, -2}));
  EXPECT_EQ(read("A/B:").count, 2);
}

TEST(Input, AFileAsPeopleTypeItGivesTheSameValues) {
  const Sample sample = read(
      "\xEF\xBB\xBF"
      "a/b:\r\n  Size: .5\r\n  count: 1e3\r\n  MODE: fAST\r\n  DIRECTION: 1., 2, 3\r\n",
      "A/B:COUNT=7.");
  EXPECT_EQ(sample.size, 0.5);
  EXPECT_EQ(sample.count, 7);
  EXPECT_EQ(sample.mode, 1);
  EXPECT_EQ(sample.direction, (Vec3d{1, 2, 3}));
  EXPECT_THAT(error_of("A/B: {SIZE: 1, size: 2}"), HasSubstr("'size' appears twice"));
  EXPECT_THAT(error_of("A/B:\n  SIZE: 1,5"), HasSubstr("with a decimal point"));
}

TEST(Input, AMistakeGivesFileLineKeyAndWhatWasExpected) {
  EXPECT_EQ(error_of("A/B:\n  COUNT: 1\n  SIZE: -1"),
            "case.yaml:3: A/B:SIZE: expected a real number above 0, found '-1'");
  EXPECT_EQ(error_of("A/B:\n  COUTN: 1"), "case.yaml:2: A/B:COUTN: unknown key 'COUTN'; did you mean 'COUNT'?");
  EXPECT_THAT(error_of("A/B: {MODE: fat}"), HasSubstr("one of None, Fast (nearest: 'Fast'), found 'fat'"));
  EXPECT_THAT(error_of("A/C: {}"), HasSubstr("unknown section 'A/C'; did you mean 'A/B'?"));
  for (const char* wrong : {"SIZE: nan", "SIZE: 1x", "SIZE: [1]", "SIZE: ", "COUNT: 1.5", "COUNT: 99999999999",
                            "FLAG: 2", "DIRECTION: 1 2"}) {
    EXPECT_THAT(error_of(text("A/B: {", wrong, "}")), HasSubstr("expected")) << wrong;
  }
}

TEST(Input, AllMistakesOfAFileAreReportedTogether) {
  EXPECT_THAT(error_of("A/B:\n  SIZE: a\n  FLAG: b\nC: 1"),
              AllOf(HasSubstr(":2:"), HasSubstr(":3:"), HasSubstr(":4:")));
}

TEST(Input, WhatIsNotBuiltIsRefusedByName) {
  EXPECT_THAT(error_of("A/B: {HEAT: true}"), HasSubstr("'HEAT: true' is not supported"));
  EXPECT_THAT(error_of("A/B: {HEAT_LOSS: 2}"), HasSubstr("'HEAT_LOSS' is not supported"));
  EXPECT_THAT(error_of("A/B: {MODE: Magic}"), HasSubstr("'Magic' is not supported"));
}

TEST(Input, BrokenYamlIsRefusedWithItsLine) {
  EXPECT_THAT(error_of("A/B: {}\nA/B: {}"), HasSubstr("case.yaml:2: 'A/B' appears twice, first in line 1"));
  EXPECT_THAT(error_of("A/B: {}\n---\nTITLE: x"), HasSubstr("second YAML document"));
  EXPECT_THAT(error_of("A/B:\n  SIZE: [1\n"), HasSubstr("not valid YAML"));
  EXPECT_THAT(error_of("```yaml\nA/B: {}\n```\n"), HasSubstr("Markdown"));
  EXPECT_THAT(error_of(""), HasSubstr("expected sections"));
  EXPECT_THAT(error_of("TITLE: " + std::string(1000, '[') + std::string(1000, ']')), HasSubstr("levels deep"));
  EXPECT_THAT(error_of("TITLE: &a [*a]"), HasSubstr("alias"));
}

TEST(Input, AliasesWorkButCannotExplode) {
  EXPECT_EQ(read("TITLE: &n 5\nA/B: {COUNT: *n}").count, 5);
  std::string yaml = "TITLE:\n  - &a0 [x, x]\n";
  for (int k = 1; k < 40; ++k) yaml += text("  - &a", k, " [*a", k - 1, ", *a", k - 1, "]\n");
  EXPECT_THAT(error_of(yaml), HasSubstr("aliases expand"));
}

TEST(Input, AnAssignmentOverridesOrAddsAKey) {
  EXPECT_EQ(read("A/B: {COUNT: 1}", "A/B:COUNT=9").count, 9);
  EXPECT_EQ(read("TITLE: x", "A/B:DIRECTION=1 2 3").direction.z, 3);
  EXPECT_EQ(read("A/B: {DIRECTION: [1, 2, 3]}", "A/B:DIRECTION:1=8").direction.y, 8);
  EXPECT_THAT(error_of("A/B: {}", "A/B:SIZE=x"), HasSubstr("--set 'A/B:SIZE=x': A/B:SIZE: expected a real"));
  EXPECT_THAT(error_of("A/B: {}", "A/B:SIZE"), HasSubstr("expected 'SECTION:KEY=VALUE'"));
}

}  // namespace
}  // namespace sluice
