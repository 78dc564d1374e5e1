#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace sluice {

/// The text of a JSON value. Reals have 17 digits; those that JSON cannot hold become null.
class Json {
 public:
  Json(const std::string& string);
  Json(const char* string) : Json(std::string(string)) {}
  Json(double real);
  Json(std::optional<double> real);
  Json(std::integral auto integer) : text_(std::to_string(integer)) {}

  static Json boolean(bool value);

  using Members = std::vector<std::pair<std::string, Json>>;
  static Json object(const Members& members);
  static Json array(const std::vector<Json>& entries);

  const std::string& text() const { return text_; }

 private:
  Json() = default;
  static Json block(char open, const std::vector<std::string>& entries, char close);

  std::string text_;
};

}  // namespace sluice
