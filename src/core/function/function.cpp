#include "core/function/function.hpp"

#include <algorithm>
#include <charconv>

#include "core/text.hpp"

namespace sluice {
namespace {

/// An entry of a section FUNCTn: one component, or one piece of a variable.
struct Entry {
  int component = 0;
  std::optional<Expression> expression;
  bool has_space = false;
  VariablePiece::Settings variable;
};

void declare(input::Keys& keys, Entry& entry) {
  const auto expression_reader = [&entry](bool has_space) {
    return [&entry, has_space](const input::Value& value) {
      if (entry.expression) value.fail("an entry holds only one expression");
      entry.expression = {value.string(), value.place()};
      entry.has_space = has_space;
    };
  };
  keys.add("COMPONENT", entry.component, "The component that the expression gives: 0, 1, 2 in order.").at_least(0);
  keys.custom("SYMBOLIC_FUNCTION_OF_SPACE_TIME", "string", "An expression in `x`, `y`, `z`, `t` and the variables.",
              expression_reader(true));
  keys.custom("SYMBOLIC_FUNCTION_OF_TIME", "string", "An expression in `t` and the variables.",
              expression_reader(false));
  keys.custom("VARFUNCTION", "string", "For `HARDENING_FUNC`, an expression in `epsp`.", expression_reader(false));
  declare(keys, entry.variable);
  keys.then([&entry] {
    const input::Origin& origin = entry.variable.origin;
    if (entry.expression.has_value() == entry.variable.number.has_value()) {
      throw InputError(origin.section,
                       "expected either a SYMBOLIC_FUNCTION_OF_SPACE_TIME, a SYMBOLIC_FUNCTION_OF_TIME or a VARIABLE");
    }
    for (const auto& [key, place] : origin.given) {
      const bool is_of_expression = key == "COMPONENT" || key.starts_with("SYMBOLIC") || key == "VARFUNCTION";
      if (is_of_expression != entry.expression.has_value()) {
        throw InputError(place, entry.expression ? "belongs to a VARIABLE" : "does not belong to a VARIABLE");
      }
    }
  });
}

void add_piece(const VariablePiece::Settings& piece, std::size_t number, std::vector<std::string>& names,
               std::vector<std::vector<VariablePiece>>& variables) {
  if (number > names.size())
    piece.origin.fail("VARIABLE", text("expected ", names.size(), ": variables count from 0 without gaps"));
  if (number == names.size()) {
    if (number == FunctionAtTime::most_variables)
      piece.origin.fail("VARIABLE", text("a function has at most ", number, " variables"));
    const bool is_built_in = piece.name == "pi" || (piece.name.size() == 1 && piece.name.find_first_of("xyzt") == 0);
    if (is_built_in || std::ranges::count(names, piece.name) > 0)
      piece.origin.fail("NAME", "'" + piece.name + "' is taken");
    names.push_back(piece.name);
    variables.emplace_back();
  }
  if (names[number] != piece.name)
    piece.origin.fail("NAME", text("variable ", number, " is already named '", names[number], "'"));
  variables[number].emplace_back(piece);
}

Jet value_of(const std::vector<VariablePiece>& pieces, double time) {
  std::vector<std::string> ranges;
  for (const VariablePiece& piece : pieces) {
    if (const auto value = piece.at(time)) return *value;
    ranges.push_back(text('[', piece.settings().times.front(), ", ", piece.settings().times.back(), ']'));
  }
  const auto& settings = pieces.front().settings();
  settings.origin.fail("TIMES", text("the run needs '", settings.name, "' at t = ", time,
                                     ", but it is defined only on ", joined(ranges)));
}

}  // namespace

Function::Function(const input::Value& section) {
  std::vector<Entry> entries;
  input::Keys::read_list(entries, section);

  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (entry.variable.number) add_piece(entry.variable, *entry.variable.number, names, variables_);
  }

  std::vector<Instruction> code;
  for (const Entry& entry : entries) {
    if (!entry.expression) continue;
    if (entry.component != component_count_) {
      entry.variable.origin.fail("COMPONENT",
                                 text("expected ", component_count_, ": components count from 0 in order"));
    }
    ++component_count_;
    is_hardening_ = is_hardening_ || entry.variable.origin.has("VARFUNCTION");
    if (is_hardening_ && entries.size() > 1) section.fail("a VARFUNCTION must be the only entry");
    if (is_hardening_) names = {"epsp"};
    std::ranges::copy(compile(*entry.expression, {entry.has_space, names}), std::back_inserter(code));
  }
  if (component_count_ == 0) section.fail("the function has no expression");
  depends_on_space_ = std::ranges::count(code, Operation::Coordinate, &Instruction::operation) > 0;
  depends_on_time_ = !variables_.empty() || std::ranges::count(code, Operation::Time, &Instruction::operation) > 0;
  if (is_hardening_ && depends_on_time_) section.fail("a VARFUNCTION cannot depend on the time");
  code_.resize(code.size());
  std::ranges::copy(code, code_.overwrite());
}

FunctionAtTime Function::at(double time, MemorySpace space) const {
  FunctionAtTime result{code_.read(space), time, {}};
  for (std::size_t k = 0; k < variables_.size(); ++k) result.variables[k] = value_of(variables_[k], time);
  return result;
}

const Function& Functions::find(int number, const Place& named_at) const {
  const auto found = by_number_.find(number);
  if (found == by_number_.end()) throw InputError(named_at, text("there is no section FUNCT", number));
  return found->second;
}

const Function& Functions::get_hardening(int number, const Place& named_at) const {
  if (!find(number, named_at).is_hardening())
    throw InputError(named_at, text("FUNCT", number, " must be a VARFUNCTION of epsp"));
  return find(number, named_at);
}

const Function& Functions::get(int number, const Place& named_at) const {
  if (find(number, named_at).is_hardening())
    throw InputError(named_at, text("FUNCT", number, " is a VARFUNCTION, and no function of space and time"));
  return find(number, named_at);
}

const Function& Functions::get(int number, int component_count, const Place& named_at) const {
  const Function& function = get(number, named_at);
  if (function.component_count() != component_count) {
    throw InputError(
        named_at, text("expected a function of ", component_count, component_count == 1 ? " component" : " components",
                       ", but FUNCT", number, " has ", function.component_count()));
  }
  return function;
}

void declare(input::Keys& sections, Functions& functions) {
  const auto read = [&functions](const input::Value& section) {
    const std::string digits = section.key().substr(std::string_view("FUNCT").size());
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (number < 1 || std::to_string(number) != digits)
      section.fail("unknown section; functions are named FUNCT1, FUNCT2, ...");
    functions.by_number_.try_emplace(number, section);
  };
  input::Keys::describe_inner<Entry>(sections.custom(
      "FUNCT*", "list", "A function of space and time, for n = 1, 2, ...: its components, then its variables.", read));
}

}  // namespace sluice
