#include "core/function/function.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "support.hpp"

namespace sluice {
namespace {

using testing::HasSubstr;

Function function_of(const std::string& entries) {
  const input::Document document = input::Document::from_text("FUNCT1: [" + entries + "]");
  return Function(input::Value(document.root(), "").members().front());
}

Function expression(const std::string& source) {
  return function_of("{SYMBOLIC_FUNCTION_OF_SPACE_TIME: '" + source + "'}");
}

Function variable(const std::string& keys) {
  return function_of("{SYMBOLIC_FUNCTION_OF_TIME: a}, {VARIABLE: 0, NAME: a, " + keys + "}");
}

Jet at(const Function& function, double time) { return function.at(time).scalar({2, 3, 0}); }

TEST(Expression, BindsAsTheFormatSays) {
  const std::vector<std::pair<std::string, double>> cases{{"2^3^2", 64},
                                                          {"2^-1", 0.5},
                                                          {"-x^2", -4},
                                                          {"x*-y", -6},
                                                          {"1/2", 0.5},
                                                          {"8/4/2", 1},
                                                          {"1-2-3", -4},
                                                          {"1+2*3^2", 19},
                                                          {"!0^2 + !x", 1},
                                                          {"1<2==1", 1},
                                                          {"1||0&&0", 1},
                                                          {"x>=2&&y!=2", 1},
                                                          {"1+1<=1", 0},
                                                          {"heaviside(z)", 0},
                                                          {"heaviside(1e-300)", 1},
                                                          {"pow(x, y)", 8},
                                                          {" ( 1.5E+1 ) ", 15},
                                                          {".5+1.", 1.5},
                                                          {"--x", 2},
                                                          {"0.1", 0.1},
                                                          {"atan2(0,-1)", std::numbers::pi},
                                                          {"pi", std::numbers::pi}};
  for (const auto& [source, value] : cases) EXPECT_EQ(at(expression(source), 0).value, value) << source;
}

TEST(Expression, DerivativesAgreeWithDifferences) {
  for (const std::string source : {"sin(u)",  "cos(u)",  "tan(u)", "asin(u)", "acos(u)",        "atan(u)", "sinh(u)",
                                   "cosh(u)", "tanh(u)", "exp(u)", "log(u)",  "log10(u)",       "sqrt(u)", "fabs(-u)",
                                   "u^2.5",   "x^u",     "u^u",    "(1+t)/u", "atan2(u,1-t^3)", "u*u*y"}) {
    std::string inner;
    for (const char letter : source) inner += letter == 'u' ? "(0.1+t*t)" : std::string(1, letter);
    const Function f = expression(inner);
    const double t = 0.6, h = 1e-4;
    const double before = at(f, t - h).value, after = at(f, t + h).value;
    EXPECT_NEAR(at(f, t).first, (after - before) / (2 * h), 1e-6) << source;
    EXPECT_NEAR(at(f, t).second, (after - 2 * at(f, t).value + before) / (h * h), 1e-5) << source;
  }
}

TEST(Expression, DerivativesStayFiniteWhereTheyExist) {
  const Jet jet = at(expression("sqrt(z)*t + t^2 + t^1 + atan2(z,z) + heaviside(t)"), 0);
  EXPECT_EQ(jet.first, 1);
  EXPECT_EQ(jet.second, 2);
}

TEST(Expression, MistakesGiveTheColumn) {
  std::string many_operands;
  for (int k = 0; k < 40; ++k) many_operands += "1+(";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1+", "expected a value at column 3"},
      {"(1", "expected ')' at column 3"},
      {"2 x", "expected an operator at column 3"},
      {"1+sinn(t)", "unknown function 'sinn' (nearest: 'sin') at column 3"},
      {"pii", "unknown name 'pii' (nearest: 'pi')"},
      {"pow(1)", "expected 2 arguments"},
      {"1e999", "out of range"},
      {"", "expected a value"},
      {std::string(5000, '(') + "1", "levels deep"},
      {std::string(5000, '-') + "1", "levels deep"},
      {many_operands + "1" + std::string(40, ')'), "pending operands"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(test::message_of<InputError>([&] { expression(entry.first); }), HasSubstr(entry.second));
  }
}

TEST(Variable, MultifunctionTakesTheEarlierPieceAtABreak) {
  const Function f = variable("TYPE: multifunction, NUMPOINTS: 3, TIMES: [0, 1, 3], DESCRIPTION: [t^2, 5*t]");
  EXPECT_EQ(at(f, 0).second, 2);
  EXPECT_EQ(at(f, 1 + 4e-15).second, 2);
  EXPECT_EQ(at(f, 2).value, 10);
  EXPECT_THAT(test::message_of<InputError>([&] { at(f, 3.1); }), HasSubstr("defined only on [0, 3]"));
}

TEST(Variable, PolygonHasTheLeftSlopeAtAKinkAndCanRepeat) {
  const Function f = variable(
      "TYPE: linearinterpolation, NUMPOINTS: 3, BYNUM: {TIMERANGE: [0, 2]}, VALUES: [0, 4, 0], PERIODIC: {T1: 0, T2: "
      "9}");
  EXPECT_EQ(at(f, 1).first, 4);
  EXPECT_EQ(at(f, 1.5).value, 2);
  EXPECT_EQ(at(f, 6.25).value, 1);
}

TEST(Variable, FourierInterpolationReproducesAHarmonic) {
  const std::vector<std::pair<std::string, double>> tables{
      {"NUMPOINTS: 4, TIMES: [0, 1, 2, 3], VALUES: [1, 0, -1, 0]", 4},
      {"NUMPOINTS: 3, TIMES: [0, 1, 2], VALUES: [1, -0.5, -0.5]", 3}};
  for (const auto& [table, period] : tables) {
    const Function f = variable("TYPE: fourierinterpolation, " + table);
    const double omega = 2 * std::numbers::pi / period;
    for (const double t : {0.0, 0.3, 1.0, 1.7}) {
      EXPECT_NEAR(at(f, t).value, std::cos(omega * t), 1e-14);
      EXPECT_NEAR(at(f, t).second, -omega * omega * std::cos(omega * t), 1e-13);
    }
  }
}

TEST(Variable, TheFirstPieceThatHoldsTheTimeApplies) {
  const Function f = variable(
      "TYPE: linearinterpolation, NUMPOINTS: 2, TIMES: [0, 1], VALUES: [0, 1]}, {VARIABLE: 0, NAME: a, TYPE: "
      "expression, DESCRIPTION: 7*t");
  EXPECT_EQ(at(f, 1).value, 1);
  EXPECT_EQ(at(f, 2).first, 7);
}

TEST(Variable, InconsistentTablesAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"TYPE: linearinterpolation, NUMPOINTS: 2, TIMES: [1, 0], VALUES: [0, 1]", "must ascend"},
      {"TYPE: linearinterpolation, NUMPOINTS: 3, TIMES: [0, 1], VALUES: [0, 1, 2]",
       "TIMES: expected 3 entries, found 2"},
      {"TYPE: expression, DESCRIPTION: x", "unknown name 'x'"},
      {"TYPE: expression, DESCRIPTION: t, VALUES: [1]", "VALUES: does not belong"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(test::message_of<InputError>([&] { variable(entry.first); }), HasSubstr(entry.second));
  }
}

}  // namespace
}  // namespace sluice
