#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "app/summary.hpp"
#include "core/error.hpp"
#include "core/formats/stl.hpp"
#include "core/formats/table.hpp"
#include "core/formats/vtk_reader.hpp"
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

TEST(Table, HeadingsMayBeCommentsAndHaveUnitsBetweenBlanks) {
  for (const char* contents :
       {"//X,Y,Z\n1,2,3\n", "% z y x\n3 2 1\n", "# z y x\n3,2,1\n", "x (m) y (m) z (m) u (m / s)\n1 2 3 7\n",
        "u [m/s] z in m y / m x [ m ]\n7 3 2 1\n", "Points in x and y\nz y x\n3 2 1\n", "x,y,z\n--,--,--\n1,2,3\n"})
    EXPECT_EQ(columns_of(contents), (Columns{{1}, {2}, {3}})) << contents;
}

TEST(Table, UnitsComeFromTheHeadingsOrTheRowBelow) {
  for (const char* contents :
       {"x (mm),y_mm\n1,2\n", "x / mm;Y in MM\n1;2\n", "x y\n[mm] [mm]\n1 2\n", "x,y\nmm,mm\n1,2\n"})
    EXPECT_THAT(read_table(contents, "t.csv", {{"x"}, {"y"}}).units, testing::ElementsAre("mm", "mm")) << contents;
}

TEST(Table, AFirstRowWithABadCellIsNoTitle) {
  EXPECT_THAT(table_error("1.0.0,2\n3,4\n"), HasSubstr("t.csv:1: expected a row of numbers"));
  EXPECT_THAT(table_error("O,2,3\n4,5,6\n"), HasSubstr("t.csv:1: expected a number for 'x'"));
  EXPECT_THAT(table_error("x,y\nn/a,n/a\n3,4\n"), HasSubstr("t.csv:2: expected a number for 'x'"));
  EXPECT_THAT(table_error("wall temperature x y z\n9 1 2 3\n"), HasSubstr("the columns cannot be placed"));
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
  const std::string facet = "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
  EXPECT_THAT(stl_error("solid\n" + facet), HasSubstr("without 'endsolid', so it is cut short"));
  EXPECT_THAT(stl_error("solid a\n" + facet + "endsolid a\nsolid b\n"), HasSubstr("cut short"));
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

TEST(Choices, AreListedBySection) {
  input::Choices choices;
  choices.note("A", "ONE", "1");
  choices.note("B", "TWO", "2");
  choices.note("A", "THREE", "3");
  EXPECT_EQ(list_choices(choices),
            "chosen:    A:\n"
            "             ONE: 1\n"
            "             THREE: 3\n"
            "           B:\n"
            "             TWO: 2");
}

}  // namespace
}  // namespace sluice
