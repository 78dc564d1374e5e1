#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace sluice {

/// A finite number, with a decimal point or a decimal comma.
std::optional<double> to_real_with_any_mark(std::string_view word);

/// Reads a text word by word, and knows the line.
class WordReader {
 public:
  WordReader(std::string_view contents, std::string file) : contents_(contents), file_(std::move(file)) {}

  /// Empty at the end.
  std::string_view next();

  /// It may have a decimal comma, as some exporters write it.
  double next_real();

  /// Returns what is left of the line, and moves to the start of the next.
  std::string_view rest_of_line();

  std::string_view rest() const { return contents_.substr(position_); }

  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void fail_expecting(const std::string& expectation, std::string_view found) const;

 private:
  std::string_view contents_;
  std::string file_;
  std::size_t position_ = 0;
};

}  // namespace sluice
