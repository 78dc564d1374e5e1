#pragma once

// What a particle run keeps in a restart. docs/restart.md has the format.

#include <map>

#include "core/numerics.hpp"
#include "core/restart/folder.hpp"
#include "particle/dem/model.hpp"
#include "particle/rigid/body.hpp"
#include "particle/sph/flow.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice {

/// Numbers by which the parts of an input are recognised; see setup/first_input.hpp.
using Fingerprints = std::map<std::string, std::vector<double>>;

/// The state of a run apart from its particles.
struct RunState {
  double time = 0;
  double allowed_step = 0;  ///< of an adaptive run
  std::uint32_t seed = 0;
  Departures departures;
  ListPlan list_plan;
  bool has_outdated_lists = false;
  Vec3<bool> free_axes{true, true, true};
  PerPhase<double> defined_particles;  ///< by the first run's input, to recognise the restart of another case
  Fingerprints first_input;
  Numerics numerics;
  std::optional<dem::Extent> grains;
  std::vector<rigid::Body> bodies;
  std::optional<sph::Flow> flow;
};

/// Collective. `lists` may be null. Returns the folder.
std::filesystem::path write_restart(const std::filesystem::path& prefix, int step, const RunState& state,
                                    const ParticleContainer& particles, const NeighbourList* lists,
                                    const std::function<void(Hdf5File&)>& add_more = {});

RunState read_run_state(const Restart& restart);

/// It is needed before the input is complete, since defaults go by it.
std::optional<sph::Flow> read_flow(const Restart& restart);

/// Of all ranks and phases.
double count_particles_in(const Restart& restart);

/// Fills an empty container, whose states are declared, with this rank's share of each phase, on the host.
void read_particles(const Restart& restart, const Domain& domain, bool needs_parts, ParticleContainer& particles);

}  // namespace sluice
