#pragma once

#include <any>
#include <string>

#include "core/input/keys.hpp"

namespace sluice {

/// An entry of MATERIALS. Its properties have a type that only the model which declared them knows.
struct MaterialEntry {
  int number = 0;
  std::any properties;
  input::Origin origin;

  /// Null if the material is of another kind.
  template <class Properties>
  const Properties* as() const {
    return std::any_cast<Properties>(&properties);
  }
  template <class Properties>
  Properties* as() {
    return std::any_cast<Properties>(&properties);
  }

  /// Declares a kind of material, whose keys are those of `declare(Keys&, Properties&)`.
  template <class Properties>
  void declare_kind(input::Keys& kinds, const std::string& name, const std::string& help) {
    kinds.group(name, help, [this](input::Keys& keys) { declare(keys, properties.emplace<Properties>()); });
  }
};

}  // namespace sluice
