#include "core/formats/word_reader.hpp"

#include <algorithm>

#include "core/input/value.hpp"
#include "core/text.hpp"

namespace sluice {

std::optional<double> to_real_with_any_mark(std::string_view word) {
  if (const auto number = input::to_real(word)) return number;
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  return input::to_real(with_point);
}

std::string_view WordReader::next() {
  const auto is_blank = [&] { return static_cast<unsigned char>(contents_[position_]) <= ' '; };
  while (position_ < contents_.size() && is_blank()) ++position_;
  const std::size_t begin = position_;
  while (position_ < contents_.size() && !is_blank()) ++position_;
  return contents_.substr(begin, position_ - begin);
}

double WordReader::next_real() {
  const std::string_view word = next();
  if (const auto number = to_real_with_any_mark(word)) return *number;
  fail_expecting("a finite number", word);
}

std::string_view WordReader::rest_of_line() {
  const std::string_view line = rest().substr(0, rest().find('\n'));
  position_ = std::min(position_ + line.size() + 1, contents_.size());
  return trimmed(line);
}

void WordReader::fail(const std::string& message) const {
  throw InputError({file_, 1 + static_cast<int>(std::ranges::count(contents_.substr(0, position_), '\n')), ""},
                   message);
}

void WordReader::fail_expecting(const std::string& expectation, std::string_view found) const {
  fail(text("expected ", expectation, ", found ", found.empty() ? "the end of the file" : quote(found)));
}

}  // namespace sluice
