#include "particle/models/fluid/sweeps/mesh_wall_heat.hpp"

#include "core/memory/array_operations.hpp"
#include "core/memory/upload.hpp"
#include "particle/models/fluid/sweeps/virtual_lattices.hpp"
#include "particle/quantity.hpp"
#include "particle/walls/wall_heat_kernels.hpp"

namespace sluice::sph {
namespace detail {

template <class Real>
struct VirtualConduction : Lattices<Real> {
  wall::NodeHeat::View nodes;
  const double* resistivities;
  const Quad<Real>* matter;
  ScalarView temperature;
  QuantityReader mass;
  double resistivity, heat_capacity, density_unit, time_step;

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const IndexRange slots = this->slots(row);
    const int i = this->rows.particles[row];
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      const wall::Contact& contact = this->rows.contacts[slot];
      const wall::FacetNodes& facet = this->walls.facets[contact.facet];
      if (resistivities[facet.part] == HUGE_VAL) continue;
      Pack<Real> share{};
      this->for_each_virtual(slots, contact, team,
                             [&](const Pair<Pack<Real>>& pair) { share += pair.w * gradient_of(pair, this->kernel); });
      const double laplacian = this->volume * square(this->per_length_unit) * total(team.sum(share));
      if (!team.leads()) continue;
      const Vec3d point = this->walls.on_facet(contact.facet, load(this->position, i) + contact.offset);
      const wall::ClosestPoint closest =
          this->walls.facet(contact.facet).closest_to(this->walls.part_of(contact.facet).to_local(point));
      double excess = matter[i].x;
      for (int k = 0; k < facet.corner_count(); ++k) excess -= closest.weights[k] * nodes.temperatures[facet.nodes[k]];
      const double per_mass =
          4 / (resistivity + resistivities[facet.part]) * laplacian * excess * time_step / (density_unit * matter[i].z);
      temperature(i) += per_mass / heat_capacity;
      wall::add_heat(nodes, facet, closest, -mass(i) * per_mass);
    }
  }
};

}  // namespace detail

MeshWallHeat::MeshWallHeat(const Input& input, const Parameters& parameters, const wall::Mesh& mesh) {
  std::vector<double> temperatures(mesh.nodes.size()), resistivities;
  for (const wall::Part& part : mesh.parts) {
    const auto* material =
        part.material.place < 0 ? nullptr : input.materials[part.material.place].as<wall::MaterialSettings>();
    const bool is_held = material != nullptr && material->temperature;
    const bool is_of_mesh = input.heats_mesh && part.nodes.begin < std::ssize(mesh.numbered_nodes);
    if (is_held && is_of_mesh)
      material->origin.fail("TEMPERATURE", "the mesh has temperatures of its own; hold those by a condition");
    resistivities.push_back(is_held ? 1 / material->conductivity.value_or(HUGE_VAL) : is_of_mesh ? 0 : HUGE_VAL);
    for (int facet = part.facets.begin; is_held && facet < part.facets.end; ++facet) {
      for (int k = 0; k < mesh.facets[facet].corner_count(); ++k)
        temperatures[mesh.facets[facet].nodes[k]] = *material->temperature;
    }
  }
  upload(nodes_.temperatures, temperatures);
  upload(resistivities_, resistivities);
  nodes_.gained.resize_for_overwrite(mesh.nodes.size());
  clear_on_device(nodes_.gained);
  // Far above what a particle gives in a step, since the sums have digits to spare.
  const Phase first = parameters.phases().front();
  nodes_.unit = 0x1p20 * power_of_two_near(parameters.mass(first) * parameters.material(first).heat_capacity);
}

template <class Real>
void MeshWallHeat::conduct(const Sweeps<Real>& sweeps, VirtualWalls<Real>& walls, Phase phase, double time_step) {
  const Material& material = sweeps.parameters.material(phase);
  if (material.conductivity == 0) return;
  detail::for_each_row("sph::virtual::heat", sweeps,
                       detail::VirtualConduction<Real>{
                           walls.lattices(sweeps, phase), nodes_.view(), resistivities_.read(MemorySpace::Device),
                           sweeps.records.matter.read(MemorySpace::Device), write<State::temperature>(sweeps.particles),
                           QuantityReader(sweeps.particles, phase, {State::mass}), 1 / material.conductivity,
                           material.heat_capacity, sweeps.parameters.density_unit(), time_step});
}

template void MeshWallHeat::conduct(const Sweeps<float>&, VirtualWalls<float>&, Phase, double);
template void MeshWallHeat::conduct(const Sweeps<double>&, VirtualWalls<double>&, Phase, double);

}  // namespace sluice::sph
