#include "solid/setup/spring_patches.hpp"

namespace sluice::solid {

std::vector<SpringPatches> find_spring_patches(const Mesh& mesh, const Input& input, const Functions& functions) {
  std::vector<SpringPatches> all;
  for (const SpringCondition& condition : input.conditions.springs) {
    const auto function = [&](const char* key, int k) {
      const auto number = static_cast<int>(condition.lists.at(key)[k]);
      return number > 0 ? &functions.get(number, 1, condition.origin.of(key)) : nullptr;
    };
    const auto factor = [&](const std::string& key, int k) {
      return SpringPatches::Factor{condition.lists.at(key)[k], function(("TIMEFUNCT" + key).c_str(), k)};
    };
    const auto patches =
        find_patches(mesh.listed, condition, 2, condition.is_along_normal ? "DIRECTION" : nullptr, input.numerics);
    for (int k = 0; k < (condition.is_along_normal ? 1 : 3); ++k) {
      if (condition.lists.at("ONOFF")[k] == 0) continue;
      for (const auto& [width, nodes] : patches) {
        all.push_back({width, nodes, condition.is_along_normal ? -1 : k, factor("STIFF", k), factor("VISCO", k),
                       factor("DISPLOFFSET", k), function("FUNCTNONLINSTIFF", k)});
      }
    }
  }
  return all;
}

}  // namespace sluice::solid
