#pragma once

// What particles keep in a restart. docs/restart.md has the format.

#include <map>

#include "core/restart/folder.hpp"
#include "particle/engine/particle_set.hpp"

namespace sluice {

/// Numbers by which the parts of an input are recognised; see first_input.hpp.
using Fingerprints = std::map<std::string, std::vector<double>>;

/// What a set remembers of the input that its run began with, to recognise the restart of another case.
struct FirstInput {
  PerPhase<double> defined_particles;
  Fingerprints fingerprints;
};

/// The tables that all sets share.
struct CommonTables {
  double time = 0;
  std::uint32_t seed = 0;

  CommonTables() = default;
  /// It refuses a restart that has particles of any other phase.
  CommonTables(const Restart& restart, const PerPhase<bool>& is_declared);
  void write(Hdf5File& part, const Numerics& numerics) const;
};

/// The tables of one set. No two sets have a phase in common, so only those that belong to no phase need a group.
class SetTables {
 public:
  /// The name is that of its matter. The input must outlive it.
  SetTables(const ParticleInput& input, const std::string& name)
      : input_(input), name_(name), group_(input.has_other_sets ? name + '/' : "") {}

  /// Collective. It precedes `write`, which does not communicate.
  void prepare(ParticleSet& set);
  void write(Hdf5File& part, const ParticleSet& set, const FirstInput& first) const;

  SetState read_state(const Restart& restart) const;
  FirstInput read_first_input(const Restart& restart) const;
  /// Of all ranks.
  double count_particles(const Restart& restart) const;
  /// Fills an empty container, whose states are declared, with this rank's share of each phase, on the host.
  void read_particles(const Restart& restart, const Domain& domain, ParticleContainer& particles) const;

 private:
  void write_state(Hdf5File& part, const FirstInput& first) const;

  const ParticleInput& input_;
  std::string name_, group_;
  SetState state_;
  PerPhase<std::vector<std::int64_t>> counts_;  ///< by rank
};

}  // namespace sluice
