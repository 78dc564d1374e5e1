#include "core/output/json.hpp"

#include <cmath>

#include "core/formats/text_file.hpp"
#include "core/text.hpp"

namespace sluice {

Json::Json(const std::string& string) : text_("\"") {
  for (const char letter : without_broken_characters(string)) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\' || code < ' ') {
      text_ += sluice::text("\\u", std::hex, std::setw(4), std::setfill('0'), int{code});
    } else {
      text_ += letter;
    }
  }
  text_ += '"';
}

Json::Json(double real) : text_(std::isfinite(real) ? sluice::text(std::setprecision(17), real) : "null") {}

Json::Json(std::optional<double> real) : Json(real.value_or(NAN)) {}

Json Json::boolean(bool value) {
  Json result;
  result.text_ = value ? "true" : "false";
  return result;
}

Json Json::block(char open, const std::vector<std::string>& entries, char close) {
  Json result;
  result.text_ = open;
  for (const char letter : entries.empty() ? "" : "\n" + joined(entries, ",\n")) {
    result.text_ += letter;
    if (letter == '\n') result.text_ += "  ";
  }
  if (!entries.empty()) result.text_ += '\n';
  result.text_ += close;
  return result;
}

Json Json::object(const Members& members) {
  std::vector<std::string> entries;
  entries.reserve(members.size());
  for (const auto& [name, value] : members) entries.push_back(Json(name).text_ + ": " + value.text_);
  return block('{', entries, '}');
}

Json Json::array(const std::vector<Json>& entries) {
  std::vector<std::string> texts;
  texts.reserve(entries.size());
  for (const Json& entry : entries) texts.push_back(entry.text_);
  return block('[', texts, ']');
}

}  // namespace sluice
