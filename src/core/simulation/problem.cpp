#include "core/simulation/problem.hpp"

namespace sluice {

void Problem::refuse_sections(input::Keys& all, std::initializer_list<const char*> names,
                              const std::string& reason) const {
  for (const char* name : names) {
    all.custom(name, "", "", [this, reason](const input::Value& value) {
      const bool is_empty =
          value.is_null() || (value.is_map() && value.members().empty()) || (value.is_list() && value.items().empty());
      if (!is_empty && !numerics.follows_4c(Switch::solid_defaults)) value.fail(reason);
    });
  }
}

}  // namespace sluice
