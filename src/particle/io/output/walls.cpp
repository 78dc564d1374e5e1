#include "particle/io/output/walls.hpp"

#include <numeric>

#include "core/parallel/mpi.hpp"
#include "core/timers.hpp"
#include "particle/io/output/nodal_forces.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::wall {
namespace {

using Visit = std::function<void(const Vec3d& point, const Contact&, const Memory&)>;

void for_each_contact(const Scene& scene, ContactSet& set, const Visit& visit) {
  const ContactRows rows = set.rows(MemorySpace::Host);
  const double* positions = scene.particles.get_ptr_to_state(State::position);
  for (int row = 0; row < rows.rows.end; ++row) {
    for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
      const Contact& contact = rows.contacts[slot];
      visit(load(positions, rows.particles[row]) + contact.offset, contact,
            rows.memories != nullptr ? rows.memories[slot] : Memory{});
    }
  }
}

void append(std::vector<double>& triples, const Vec3d& v) { triples.insert(triples.end(), {v.x, v.y, v.z}); }

void write_contacts(VtkSeries& series, const Scene& scene, ContactSet& set, const Moment& now) {
  const ContactSet::Rules& rules = set.rules();
  std::vector<double> points, forces, normals, energies;
  for_each_contact(scene, set, [&](const Vec3d& point, const Contact& contact, const Memory& memory) {
    if (norm(contact.offset) >= rules.shown_within) return;
    append(points, point);
    append(forces, contact.force);
    append(normals, -1 * unit_vector(contact.offset));
    energies.push_back(memory.first.x);
  });
  PointCloud cloud{
      points, {{rules.is_adhesive ? "adhesion force" : "contact force", 3, forces}, {"normal direction", 3, normals}}};
  if (rules.is_adhesive) cloud.arrays.push_back({"surface energy", 1, energies});
  series.write(now.step, now.time, cloud);
}

/// The first rank writes all facets.
void write_mesh(VtkSeries& series, const Scene& scene, const std::vector<double>& forces, const Moment& now) {
  const Mesh& mesh = scene.walls->mesh();
  std::vector<double> points, displacements;
  std::vector<std::int32_t> connectivity, ends;
  if (mpi::is_root()) {
    const std::vector<Vec3d> positions = scene.walls->node_positions();
    for (std::size_t k = 0; k < positions.size(); ++k) {
      append(points, positions[k]);
      append(displacements, positions[k] - mesh.nodes[k]);
    }
    for (const FacetNodes& facet : mesh.facets) {
      connectivity.insert(connectivity.end(), facet.nodes, facet.nodes + (facet.nodes[3] < 0 ? 3 : 4));
      ends.push_back(static_cast<std::int32_t>(connectivity.size()));
    }
  }
  std::vector<std::int32_t> identifiers(ends.size());
  std::iota(identifiers.begin(), identifiers.end(), 0);
  const std::vector<std::int32_t> node_owners(points.size() / 3), facet_owners(ends.size());
  PointCloud cloud{
      points, {{"owner", 1, node_owners}}, {connectivity, ends, {{"id", 1, identifiers}, {"owner", 1, facet_owners}}}};
  if (scene.walls->is_moving()) cloud.arrays.push_back({"disp", 3, displacements});
  if (!forces.empty()) cloud.arrays.push_back({"force", 3, std::span(forces).first(points.size())});
  series.write(now.step, now.time, cloud);
}

}  // namespace

Output::Output(std::vector<Scene> scenes, const OutputPlace& place)
    : scenes_(std::move(scenes)), mesh_(place.prefix, "particlewalls", place.vtk) {
  for (const Scene& scene : scenes_) {
    if (!scene.matter.writes_wall_contacts) continue;
    for (ContactSet* set : scene.wall_contacts())
      contacts_.push_back({scene, *set, {place.prefix, set->rules().name, place.vtk}});
  }
  if (!place.earlier) return;
  mesh_.inherit(place.earlier->prefix, place.earlier->step);
  for (Contacts& contacts : contacts_) contacts.series.inherit(place.earlier->prefix, place.earlier->step);
}

std::vector<double> Output::sum_nodal_forces() const {
  DualArray<Vec3d> forces("wall::output::forces", scenes_.front().walls->mesh().nodes.size());
  std::vector<double> sums(3 * forces.size());
  for (const Scene& scene : scenes_) {
    NodalForces().sum(scene, forces);
    std::transform(sums.begin(), sums.end(), reinterpret_cast<const double*>(forces.read()), sums.begin(), std::plus{});
  }
  return sums;
}

void Output::write(const Moment& now) {
  const TimedRegion timer("output::walls");
  scenes_.front().walls->fetch_far_nodes();
  const std::vector<double> forces =
      scenes_.front().input.dynamic.loads_walls ? sum_nodal_forces() : std::vector<double>();
  mpi::together([&] {
    write_mesh(mesh_, scenes_.front(), forces, now);
    for (Contacts& contacts : contacts_) write_contacts(contacts.series, contacts.scene, contacts.set, now);
  });
}

}  // namespace sluice::wall
