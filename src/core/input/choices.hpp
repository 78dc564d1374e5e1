#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/input/keys.hpp"
#include "core/text.hpp"

namespace sluice::input {

/// The values that keys which were left out get from the rest of the file. A run lists them at its start.
class Choices {
 public:
  struct Choice {
    std::string section, key, value;

    bool operator==(const Choice&) const = default;
  };

  /// Sets the target unless the file gives the key, and returns whether it did. `spelling` is the value as a user would
  /// write it. A value that is the target's own anyway is not listed.
  template <class T>
  bool choose(const Origin& origin, const std::string& key, T& target, const std::type_identity_t<T>& value,
              const std::string& spelling) {
    if (origin.has(key)) return false;
    if (target != value) note(origin.section.key, key, spelling);
    target = value;
    return true;
  }

  bool choose(const Origin& origin, const std::string& key, double& target, double value) {
    return choose(origin, key, target, value, text(std::setprecision(4), value));
  }
  bool choose(const Origin& origin, const std::string& key, int& target, int value) {
    return choose(origin, key, target, value, text(value));
  }
  bool choose(const Origin& origin, const std::string& key, bool& target, bool value) {
    return choose(origin, key, target, value, value ? "true" : "false");
  }

  void note(const std::string& section, const std::string& key, const std::string& value) {
    const Choice choice{section, key, value};
    if (std::ranges::count(all_, choice) == 0) all_.push_back(choice);
  }

  const std::vector<Choice>& all() const { return all_; }

 private:
  std::vector<Choice> all_;
};

}  // namespace sluice::input
