#include "particle/io/probes/surface_files.hpp"

#include "core/output/ply.hpp"
#include "core/text.hpp"
#include "particle/io/probes/surface.hpp"

namespace sluice {
namespace {

std::string series_of(const ProbeSettings& probe) { return "surface-" + probe.name; }

void write_vtk(VtkSeries& series, const SurfaceMesh& mesh, const std::string& field, const Moment& now) {
  std::vector<std::int32_t> ends(mesh.triangles.size());
  for (std::size_t k = 0; k < ends.size(); ++k) ends[k] = static_cast<std::int32_t>(3 * k + 3);
  PointCloud cloud{{reinterpret_cast<const double*>(mesh.vertices.data()), 3 * mesh.vertices.size()}, {}};
  cloud.facets = {{reinterpret_cast<const std::int32_t*>(mesh.triangles.data()), 3 * ends.size()}, ends, {}};
  if (!field.empty()) cloud.arrays.push_back({field, 1, mesh.values});
  series.write(now.step, now.time, cloud);
}

}  // namespace

SurfaceFiles::SurfaceFiles(const ProbeSettings& probe, const OutputPlace& place) : probe_(probe), place_(place) {
  if (probe.writes_ply) return;
  series_.emplace(place.prefix, series_of(probe), place.vtk);
  if (place.earlier) series_->inherit(place.earlier->prefix, place.earlier->step);
}

void SurfaceFiles::name_outputs(const ProbeSettings& probe, OutputNames& names) {
  if (!probe.writes_ply) return add_vtk_series(names, series_of(probe));
  names.emplace(text("-surfaces/", probe.name, '-', any_number, ".ply"), "");
}

CsvRow SurfaceFiles::write(const Scene& scene) {
  const std::optional<Quantity> field = probe_.fields.empty() ? std::nullopt : std::optional(probe_.fields.front());
  const SurfaceMesh mesh = find_surface(scene, probe_.phases_among(scene.input.dynamic.phases()), probe_.region, field);
  const std::string name = field ? field->name(scene.particles.state_table()) : "";
  const Moment& now = scene.set.now();
  mpi::together([&] {
    if (series_) return write_vtk(*series_, mesh, name, now);
    const std::string file = text("-surfaces/", probe_.name, '-', std::setfill('0'), std::setw(8), now.step, ".ply");
    if (mpi::is_root()) write_ply(place_.prefix.string() + file, mesh, name);
  });
  std::array measures{mesh.volume(), mesh.area(), static_cast<double>(mesh.triangles.size())};
  mpi::combine(std::span<double>(measures), mpi::Combine::Sum);
  return {measures.begin(), measures.end()};
}

}  // namespace sluice
