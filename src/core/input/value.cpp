#include "core/input/value.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

#include "core/input/hints.hpp"
#include "core/text.hpp"

namespace sluice::input {
namespace {

constexpr std::size_t most_words = 1'000'000;

template <class Number, class... Format>
std::optional<Number> parse_whole(std::string_view word, Format... format) {
  Number number{};
  const char *begin = std::to_address(word.begin()), *end = std::to_address(word.end());
  const auto [stop, error] = std::from_chars(begin, end, number, format...);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

std::string_view without_plus(std::string_view word) {
  return word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
}

}  // namespace

std::optional<double> to_real(std::string_view word) {
  word = without_plus(word);
  const bool negative = word.starts_with('-');
  const std::string_view digits = word.substr(negative ? 1 : 0);
  std::optional<double> number;
  if (digits.starts_with("0x") || digits.starts_with("0X")) {
    if (digits.substr(2).starts_with('-')) return std::nullopt;
    number = parse_whole<double>(digits.substr(2), std::chars_format::hex);
    if (number && negative) number = -*number;
  } else {
    number = parse_whole<double>(word);
  }
  return number && std::isfinite(*number) ? number : std::nullopt;
}

void Value::fail_expecting(const std::string& expectation) const {
  std::string found = is_null() ? "nothing" : is_list() ? "a list" : "keys";
  if (is_scalar()) found = quote(word_.value_or(node_->scalar));
  fail(text("expected ", expectation, ", found ", found));
}

std::string_view Value::scalar(const char* expectation) const {
  if (!is_scalar()) fail_expecting(expectation);
  return word_.value_or(node_->scalar);
}

double Value::real() const {
  const std::string_view word = scalar("a real number");
  if (const auto number = to_real(trimmed(word))) return *number;
  const bool has_comma = word.find(',') != std::string_view::npos;
  fail_expecting(has_comma ? "a real number with a decimal point (a comma could also part two numbers)"
                           : "a real number");
}

int Value::integer() const {
  const auto number = to_real(trimmed(scalar("an integer")));
  if (number && *number == std::floor(*number) && std::abs(*number) <= INT_MAX) return static_cast<int>(*number);
  fail_expecting("an integer of at most 2147483647");
}

bool Value::boolean() const {
  const std::string word = lower_case(trimmed(scalar("true or false")));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  fail_expecting("true or false");
}

std::string Value::string() const { return std::string(scalar("a string")); }

bool Value::is(std::string_view word) const {
  return is_scalar() && same_word(trimmed(word_.value_or(node_->scalar)), word);
}

std::filesystem::path Value::path() const {
  std::string name = string();
  if (name.empty() || name.find('\0') != std::string::npos) fail_expecting("the path of a file");
  const bool is_from_command_line = node_->line == 0;
  return is_from_command_line ? std::filesystem::path(name) : std::filesystem::path(*node_->file).parent_path() / name;
}

std::size_t Value::one_of(const std::vector<std::string>& names) const {
  const std::string_view word = word_.value_or(node_->scalar);
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is(name); });
  if (found != names.end()) return found - names.begin();
  const std::optional<std::string> meant = is_scalar() ? near_miss(word, names) : std::nullopt;
  if (const std::optional<std::string> feature = missing_feature(word); feature && !meant)
    fail(lacking(std::string(word), *feature));
  fail_expecting("one of " + joined(names) + (meant ? " (nearest: " + quote(*meant) + ')' : ""));
}

std::vector<Value> Value::words() const {
  if (word_) return {*this};
  if (is_list()) return items();
  constexpr std::string_view blanks = " \t\r\n";
  const std::string_view line = scalar("a string of words");
  std::vector<Value> result;
  for (std::size_t begin = line.find_first_not_of(blanks); begin != std::string_view::npos;) {
    const std::size_t end = std::min(line.find_first_of(blanks, begin), line.size());
    const bool is_listed = line[end - 1] == ',' && end - begin > 1 && end < line.size();  // as in "1, 2, 3"
    if (result.size() == most_words) fail(text("a string holds at most ", most_words, " words"));
    result.emplace_back(*this).word_ = line.substr(begin, end - begin - (is_listed ? 1 : 0));
    begin = line.find_first_not_of(blanks, end);
  }
  return result;
}

Value Value::key_as_word() const {
  Value word = *this;
  word.word_ = node_->key;
  return word;
}

std::vector<Value> Value::items() const {
  if (!is_list() && !is_null()) fail_expecting("a list");
  std::vector<Value> result;
  result.reserve(node_->children.size());
  for (const Node& child : node_->children) result.emplace_back(child, path_ + ':' + std::to_string(result.size()));
  return result;
}

std::vector<Value> Value::members() const {
  if (node_->kind != Node::Kind::Map && !is_null()) fail_expecting("keys with values");
  std::vector<Value> result;
  result.reserve(node_->children.size());
  for (const Node& child : node_->children)
    result.emplace_back(child, path_.empty() ? child.key : path_ + ':' + child.key);
  return result;
}

}  // namespace sluice::input
