#include "particle/models/fluid/setup/starting_particles.hpp"

#include <algorithm>

#include "core/parallel/mpi.hpp"

namespace sluice::sph {
namespace {

double widest_support(const Input& input) {
  double reach = 0;
  for (const Phase phase : input.dynamic.phases()) {
    if (const Material* material = material_in(input.material(phase)))
      reach = std::max(reach, material->support(input.sph->spacing));
  }
  return reach;
}

}  // namespace

StartingParticles::StartingParticles(const Input& input, const Functions& functions)
    : reach_(widest_support(input)),
      walls_(input.has_mesh_walls() ? std::make_unique<wall::Walls>(input, functions) : nullptr),
      geometry_(input.shapes, LatticeDefaults{input.sph->spacing, reach_, input.sph->dimension}, input.domain,
                input.lines.particles, input.dynamic.gravity, {nullptr, walls_.get()}) {
  constexpr double least_bytes = 96;
  const double most = memory_ledger().host_budget * mpi::size() / least_bytes;
  if (geometry_.fewest_particles() > most) return;
  const double count = total(geometry_.most_particles()) + static_cast<double>(input.lines.particles.size());
  if (count <= most) count_ = count;
}

}  // namespace sluice::sph
