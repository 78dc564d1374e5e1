#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/error.hpp"
#include "core/formats/stl.hpp"
#include "core/formats/table.hpp"
#include "core/formats/vtk_reader.hpp"
#include "core/output/json.hpp"
#include "core/text.hpp"
#include "support.hpp"

namespace sluice {
namespace {

using testing::HasSubstr;
using Columns = std::vector<std::vector<double>>;

Columns columns_of(const std::string& contents) { return read_table(contents, "t.csv", {{"x"}, {"y"}, {"z"}}).columns; }

std::string table_error(const std::string& contents) {
  return test::message_of<InputError>([&] { columns_of(contents); });
}

TEST(Table, AnyWayOfSavingGivesTheSameNumbers) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const auto pick = [&](std::vector<std::string> choices) { return choices[random() % choices.size()]; };
    const std::string separator = pick({",", ", ", ";", "\t", "  "}), end = pick({"\n", "\r\n", "\r"}),
                      mark = pick({"", "\""});
    const bool has_commas = separator[0] != ',' && random() % 2 == 0;
    std::string contents = pick({"", "\xEF\xBB\xBF"}) + pick({"", "Run 5" + end, "# note, x; y" + end + end});
    contents += pick({"", joined(std::array{"x", "y", "z"}, separator),
                      joined(std::array{"X[m]", "\"Y\"", "z_m"}, separator)}) +
                end;
    Columns expected(3);
    for (int row = 0; row < 4; ++row) {
      std::vector<std::string> cells;
      for (std::vector<double>& column : expected) {
        std::string cell = text(column.emplace_back((static_cast<double>(random() % 4000) - 2000) / 4));
        if (has_commas) std::ranges::replace(cell, '.', ',');
        cells.push_back(mark + cell + mark);
      }
      contents += joined(cells, separator) + end + pick({"", end, separator + separator + end});
    }
    EXPECT_EQ(columns_of(contents), expected) << contents;
  }
}

TEST(Table, ColumnsAreFoundByTheirHeadings) {
  EXPECT_EQ(columns_of("label,Y (m),x\n,m,m\n\"a, b\",1.,.5\n"), (Columns{{0.5}, {1}, {}}));
  EXPECT_EQ(columns_of(std::string("\xFF\xFE"
                                   "1\0\t\0"
                                   "2\0",
                                   8)),
            (Columns{{1}, {2}, {}}));
}

TEST(Table, WhatIsAmbiguousOrWrongIsRefusedWithItsLine) {
  EXPECT_THAT(table_error("x;y\n0,5;1\n1.000;2\n"),
              HasSubstr("t.csv:3: line 3 has a point in a number and line 2 a comma"));
  EXPECT_THAT(table_error("x,y\n\"1,234\",2\n"),
              HasSubstr("t.csv:2: '1,234': the comma in this number may mark decimals or"));
  EXPECT_THAT(table_error("x,y\n0,5,1,5\n"),
              HasSubstr("t.csv:2: the row has 4 cells and the table 2 columns; with decimal"));
  EXPECT_THAT(table_error("x,y\n1,2\n3,n/a\n"), HasSubstr("t.csv:3: expected a number for 'y', found 'n/a'"));
  EXPECT_THAT(table_error("x,y\n#1,2\n#DIV/0!,2\n3,4\n"), HasSubstr("t.csv:3: expected a number"));
  EXPECT_THAT(table_error("x,y\n1,2\n3\n"), HasSubstr("found nothing"));
  EXPECT_THAT(table_error("a,b\n1,2\n"), HasSubstr("expected headings among x, y, z"));
  EXPECT_THAT(table_error("x,y,x\n1,2,3\n"), HasSubstr("two columns are headed 'x'"));
  EXPECT_THAT(table_error("x,y\n"), HasSubstr("no row of numbers"));
}

std::string stl_error(const std::string& contents) {
  return test::message_of<InputError>([&] { read_stl(contents, "a.stl"); });
}

TEST(Stl, TextInAnyCaseAndBinaryThatBeginsWithSolidAreRead) {
  const auto from_text = read_stl(
      "\xEF\xBB\xBFSOLID my part\r\n FACET NORMAL nan nan nan\r\nOUTER LOOP vertex 1 2 3 vertex 0,5 0 0 vertex 0 0 "
      "1e0\r\n"
      "ENDLOOP ENDFACET\r\nENDSOLID",
      "a.stl");
  std::string bytes = "solid" + std::string(75, ' ') + std::string("\1\0\0\0", 4);
  const float numbers[]{0, 0, 0, 1, 2, 3, 0.5, 0, 0, 0, 0, 1};
  bytes.append(reinterpret_cast<const char*>(numbers), sizeof(numbers)).append(2, '\0');
  for (const auto& facets : {from_text, read_stl(bytes, "a.stl")}) {
    ASSERT_EQ(facets.size(), 1);
    EXPECT_THAT(facets[0].corners, testing::ElementsAre(Vec3d{1, 2, 3}, Vec3d{0.5, 0, 0}, Vec3d{0, 0, 1}));
  }
  EXPECT_THAT(stl_error(bytes.substr(0, 120)), HasSubstr("announces 1 facets and holds 0; it is cut short"));
}

TEST(Stl, AMistakeIsNamedWithItsLine) {
  EXPECT_THAT(stl_error("solid\nfacet\nouter loop\nvertex 1 2 x"),
              HasSubstr("a.stl:4: expected a finite number, found 'x'"));
  EXPECT_THAT(stl_error("solid\nfacet\nouter loop\nvertex 1 2 3"),
              HasSubstr("expected 'vertex', found the end of the file"));
  EXPECT_THAT(stl_error("solid\nendsolid"), HasSubstr("no facet"));
  EXPECT_THAT(stl_error("ISO-10303-21;"), HasSubstr("of an STL file"));
}

TEST(VtkPoints, ACountThatTheFileDoesNotHoldIsRefusedAtOnce) {
  const auto error_of = [](const std::string& contents) {
    return test::message_of<InputError>([&] { read_vtk_points(contents, "a.vtk"); });
  };
  EXPECT_THAT(error_of("# vtk\n\nBINARY\nPOINTS 400000000 double\n"), HasSubstr("cut short"));
  EXPECT_THAT(error_of("# vtk\n\nASCII\nPOINTS 1e30 double\n"), HasSubstr("at most"));
  EXPECT_THAT(error_of(joined(std::vector<std::string>(100'000, "<a>"), "")), HasSubstr("at most 10000 tags"));
  EXPECT_THAT(error_of("<html/>"), HasSubstr("no VTK file"));
}

TEST(Json, AnyBytesGiveAValidString) { EXPECT_EQ(Json("a\"\n\xFF\xC3\xA4").text(), "\"a\\u0022\\u000a\xC3\xA4\""); }

}  // namespace
}  // namespace sluice
