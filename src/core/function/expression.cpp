#include "core/function/expression.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <map>
#include <numbers>

#include "core/input/hints.hpp"
#include "core/input/value.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

namespace x3 = boost::spirit::x3;
using Iterator = std::string::const_iterator;

constexpr std::size_t longest_expression = 100'000;
constexpr int deepest_nesting = 200;

const std::map<std::string, Operation>& function_names() {
  using enum Operation;
  static const std::map<std::string, Operation> names{
      {"sin", Sin},    {"cos", Cos},   {"tan", Tan},   {"asin", Asin},
      {"acos", Acos},  {"atan", Atan}, {"sinh", Sinh}, {"cosh", Cosh},
      {"tanh", Tanh},  {"exp", Exp},   {"log", Log},   {"log10", Log10},
      {"sqrt", Sqrt},  {"fabs", Fabs}, {"pow", Power}, {"heaviside", Heaviside},
      {"atan2", Atan2}};
  return names;
}

/// Receives the parser's findings in postfix order.
class Compiler {
 public:
  Compiler(const Expression& expression, const ExpressionScope& scope) : expression_(expression) {
    names_["pi"] = {Operation::Constant, 0, std::numbers::pi};
    names_["t"] = {Operation::Time};
    for (int axis = 0; scope.has_space && axis < 3; ++axis)
      names_[std::string(1, "xyz"[axis])] = {Operation::Coordinate, axis};
    int index = 0;
    for (const std::string& name : scope.variables) names_[name] = {Operation::Variable, index++};
  }

  [[noreturn]] void fail(Iterator where, const std::string& message) const {
    throw InputError(expression_.place, text(message, " at column ", where - expression_.source.begin() + 1, " of '",
                                             expression_.source.substr(0, 200), "'"));
  }

  void emit(const Instruction& instruction) {
    depth_ += 1 - operand_count(instruction.operation);
    if (depth_ > program_stack_depth) {
      throw InputError(expression_.place,
                       text("the expression has more than ", program_stack_depth, " pending operands"));
    }
    code_.push_back(instruction);
  }

  void number(Iterator begin, Iterator end) {
    const auto value = input::to_real(std::string(begin, end));
    if (!value) fail(begin, "the number is out of range");
    emit({Operation::Constant, 0, *value});
  }

  void name(Iterator begin, Iterator end) { emit(look_up(names_, "name", begin, end)); }

  void open_call(Iterator begin, Iterator end) {
    calls_.push_back({look_up(function_names(), "function", begin, end), depth_, begin});
  }

  void close_call() {
    const Call call = calls_.back();
    calls_.pop_back();
    const int expected = operand_count(call.operation);
    if (depth_ - call.depth != expected)
      fail(call.where, text("expected ", expected, expected == 1 ? " argument" : " arguments"));
    emit({call.operation});
  }

  /// Bounds the parser's recursion, and with it the use of the call stack.
  void nest(Iterator where, int change) {
    nesting_ += change;
    if (nesting_ > deepest_nesting) fail(where, text("nested more than ", deepest_nesting, " levels deep"));
  }

  std::vector<Instruction> finish() {
    code_.push_back({Operation::End});
    return std::move(code_);
  }

 private:
  struct Call {
    Operation operation;
    int depth;
    Iterator where;
  };

  template <class Meaning>
  Meaning look_up(const std::map<std::string, Meaning>& known, const char* kind, Iterator begin, Iterator end) const {
    const std::string name(begin, end);
    const auto found = known.find(name);
    if (found != known.end()) return found->second;
    std::vector<std::string> names;
    names.reserve(known.size());
    for (const auto& entry : known) names.push_back(entry.first);
    const auto is_alike = [&](const std::string& other) { return same_word(name, other); };
    if (std::ranges::count_if(names, is_alike) == 1) return known.at(*std::ranges::find_if(names, is_alike));
    const std::optional<std::string> meant = input::near_miss(name, names);
    fail(begin, text("unknown ", kind, " '", name, '\'', meant ? " (nearest: " + quote(*meant) + ')' : ""));
  }

  const Expression& expression_;
  std::map<std::string, Instruction> names_;
  std::vector<Instruction> code_;
  std::vector<Call> calls_;
  int depth_ = 0;
  int nesting_ = 0;
};

namespace grammar {

template <class Context>
Compiler& compiler_of(const Context& context) {
  return x3::get<Compiler>(context);
}

constexpr auto emit(Operation operation) {
  return [operation](auto& context) { compiler_of(context).emit({operation}); };
}

constexpr auto with_text(void (Compiler::*action)(Iterator, Iterator)) {
  return
      [action](auto& context) { (compiler_of(context).*action)(x3::_attr(context).begin(), x3::_attr(context).end()); };
}

constexpr auto nest(int change) {
  return x3::eps[([change](auto& context) { compiler_of(context).nest(x3::_where(context).begin(), change); })];
}

const auto close_call = [](auto& context) { compiler_of(context).close_call(); };

// From the loosest binding to the tightest. The names are what an error message says was expected.
const x3::rule<class Disjunction> disjunction = "a value";
const x3::rule<class Conjunction> conjunction = "a value";
const x3::rule<class Equality> equality = "a value";
const x3::rule<class Comparison> comparison = "a value";
const x3::rule<class Sum> sum = "a value";
const x3::rule<class Product> product = "a value";
const x3::rule<class Factor> factor = "a value";
const x3::rule<class SignedAtom> signed_atom = "a value";
const x3::rule<class Atom> atom = "a value";

template <class Operand>
constexpr auto apply(const char* symbol, const Operand& operand, Operation operation) {
  return (x3::lit(symbol) > nest(1) > operand > nest(-1))[emit(operation)];
}

const auto digit = x3::char_("0-9");
const auto number = x3::raw[x3::lexeme[((+digit >> -('.' >> *digit)) | ('.' >> +digit)) >>
                                       -(x3::char_("eE") >> -x3::char_("+-") >> +digit)]];
const auto name = x3::raw[x3::lexeme[x3::char_("a-zA-Z_") >> *x3::char_("a-zA-Z_0-9")]];
const auto in_brackets = [](const auto& contents) { return '(' > nest(1) > contents > ')' > nest(-1); };
const auto call = (&(name >> '(') >> name[with_text(&Compiler::open_call)] >>
                   in_brackets(disjunction > *(',' > disjunction)))[close_call];

using enum Operation;
const auto disjunction_def = conjunction >> *apply("||", conjunction, Or);
const auto conjunction_def = equality >> *apply("&&", equality, And);
const auto equality_def = comparison >> *(apply("==", comparison, Equal) | apply("!=", comparison, NotEqual));
const auto comparison_def = sum >> *(apply("<=", sum, LessEqual) | apply(">=", sum, GreaterEqual) |
                                     apply("<", sum, Less) | apply(">", sum, Greater));
const auto sum_def = product >> *(apply("+", product, Add) | apply("-", product, Subtract));
const auto product_def = factor >> *(apply("*", factor, Multiply) | apply("/", factor, Divide));
const auto factor_def = apply("-", factor, Negate) | (-x3::lit('+') >> atom >> *apply("^", signed_atom, Power));
const auto signed_atom_def = apply("-", signed_atom, Negate) | (-x3::lit('+') >> atom);
const auto atom_def = number[with_text(&Compiler::number)] | call | name[with_text(&Compiler::name)] |
                      in_brackets(disjunction) | apply("!", signed_atom, Not);

BOOST_SPIRIT_DEFINE(disjunction, conjunction, equality, comparison, sum, product, factor, signed_atom, atom)

}  // namespace grammar
}  // namespace

std::vector<Instruction> compile(const Expression& expression, const ExpressionScope& scope) {
  if (expression.source.size() > longest_expression) {
    throw InputError(expression.place, text("the expression is longer than ", longest_expression, " characters"));
  }
  Compiler compiler(expression, scope);
  Iterator next = expression.source.begin();
  const Iterator end = expression.source.end();
  try {
    x3::phrase_parse(next, end, x3::with<Compiler>(compiler)[x3::expect[grammar::disjunction]], x3::char_(" \t\r\n"));
  } catch (const x3::expectation_failure<Iterator>& failure) {
    compiler.fail(failure.where(), "expected " + failure.which());
  }
  if (next != end) compiler.fail(next, "expected an operator");
  return compiler.finish();
}

}  // namespace sluice
