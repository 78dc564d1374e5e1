#include "particle/models/fluid/sweeps/mesh_wall_heat.hpp"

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
      const wall::HeatSpot spot(nodes, this->walls, contact.facet, load(this->position, i) + contact.offset);
      const double excess = matter[i].x - spot.temperature();
      const double per_mass =
          4 / (resistivity + resistivities[facet.part]) * laplacian * excess * time_step / (density_unit * matter[i].z);
      temperature(i) += per_mass / heat_capacity;
      spot.add_heat(-mass(i) * per_mass);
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
    const bool is_of_mesh = input.heats_mesh && mesh.is_listed(part);
    resistivities.push_back(is_held ? 1 / material->conductivity.value_or(HUGE_VAL) : is_of_mesh ? 0 : HUGE_VAL);
    for (int facet = part.facets.begin; is_held && facet < part.facets.end; ++facet) {
      for (int k = 0; k < mesh.facets[facet].corner_count(); ++k)
        temperatures[mesh.facets[facet].nodes[k]] = *material->temperature;
    }
  }
  upload(resistivities_, resistivities);
  const Phase first = parameters.phases().front();
  nodes_.emplace(temperatures, parameters.mass(first) * parameters.material(first).heat_capacity);
}

template <class Real>
void MeshWallHeat::conduct(const Sweeps<Real>& sweeps, VirtualWalls<Real>& walls, Phase phase, double time_step) {
  const Material& material = sweeps.parameters.material(phase);
  if (material.conductivity == 0) return;
  detail::for_each_row("sph::virtual::heat", sweeps,
                       detail::VirtualConduction<Real>{
                           walls.lattices(sweeps, phase), nodes().view(), resistivities_.read(MemorySpace::Device),
                           sweeps.records.matter.read(MemorySpace::Device), write<State::temperature>(sweeps.particles),
                           QuantityReader(sweeps.particles, phase, {State::mass}), 1 / material.conductivity,
                           material.heat_capacity, sweeps.parameters.density_unit(), time_step});
}

template void MeshWallHeat::conduct(const Sweeps<float>&, VirtualWalls<float>&, Phase, double);
template void MeshWallHeat::conduct(const Sweeps<double>&, VirtualWalls<double>&, Phase, double);

}  // namespace sluice::sph
