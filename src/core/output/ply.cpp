#include "core/output/ply.hpp"

#include <bit>

#include "core/output/file.hpp"
#include "core/text.hpp"

namespace sluice {

void write_ply(const std::filesystem::path& path, const SurfaceMesh& mesh, const std::string& property) {
  std::string bytes = text("ply\nformat binary_", std::endian::native == std::endian::little ? "little" : "big",
                           "_endian 1.0\nelement vertex ", mesh.vertices.size(),
                           "\nproperty float x\nproperty float y\nproperty float z\n",
                           property.empty() ? "" : "property float " + property + '\n', "element face ",
                           mesh.triangles.size(), "\nproperty list uchar int vertex_indices\nend_header\n");
  const auto append = [&](const auto& item) { bytes.append(reinterpret_cast<const char*>(&item), sizeof item); };
  for (std::size_t k = 0; k < mesh.vertices.size(); ++k) {
    append(convert<float>(mesh.vertices[k]));
    if (!property.empty()) append(static_cast<float>(mesh.values[k]));
  }
  for (const std::array<int, 3>& triangle : mesh.triangles) {
    append(std::uint8_t{3});
    append(triangle);
  }
  write_file_at_once(path, bytes);
}

}  // namespace sluice
