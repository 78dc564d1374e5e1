#pragma once

#include "core/input/keys.hpp"

namespace sluice::input {

/// Declares keys that act only while a feature is on. Without it, a value other than the default gets a warning.
class FeatureKeys {
 public:
  /// `switch_name` completes "has no effect without".
  FeatureKeys(Keys& keys, const Origin& origin, std::string switch_name, std::function<bool()> is_on)
      : keys_(keys), origin_(origin), switch_name_(std::move(switch_name)), is_on_(std::move(is_on)) {}

  template <class T>
  Key& add(const std::string& name, T& target, const std::string& help) const {
    keys_.then([&origin = origin_, &target, name, neutral = target, switch_name = switch_name_, is_on = is_on_] {
      if (!is_on() && target != neutral) origin.warn(name, "has no effect without " + switch_name);
    });
    return keys_.add(name, target, help);
  }

  /// For a key whose default of 0 or less stands for none.
  void add_positive(const std::string& name, double& target, const std::string& help) const {
    add(name, target, help);
    keys_.then([&origin = origin_, &target, name, switch_name = switch_name_, is_on = is_on_] {
      if (is_on() && target <= 0) origin.fail(name, switch_name + " needs a value above 0");
    });
  }

 private:
  Keys& keys_;
  const Origin& origin_;
  std::string switch_name_;
  std::function<bool()> is_on_;
};

}  // namespace sluice::input
