// Clumps are rigid grains of several spheres. Every rank moves those of which it owns a sphere. It gets the loads of
// their other spheres through the halo and adds them in one order, so all copies of a clump keep the same bits.
//
// Between two list builds the clumps lie in a table. For a build and a restart, each sphere carries a copy of its
// clump.
#pragma once

#include "core/memory/selection.hpp"
#include "particle/models/grains/sweeps.hpp"

namespace sluice::dem {

class Clumps {
 public:
  /// Both must outlive it.
  Clumps(const Parameters& parameters, Workspace& work);

  /// After a list build. The workspace has the labels of the new order.
  void unpack(ParticleContainer& particles);
  void pack(ParticleContainer& particles) const;

  /// The spheres get their new positions. Until the step is closed, their velocities are only in the table.
  void kick_and_drift(ParticleContainer& particles, double kick, double time_step);
  /// Sums the forces and moments of the spheres, and the heat that they take up.
  void close_step(ParticleContainer& particles, const ForceStage& stage);

  /// These two are as in Model.
  void add_kinetic_energy(ParticleContainer& particles, DualArray<double>& energies) const;
  void add_contact_stress(ParticleContainer& particles, DualArray<double>& sums) const;

  /// For the device.
  ClumpTable table() const;

 private:
  std::vector<IndexRange> spheres(const ParticleContainer& particles) const;
  void share_loads(ParticleContainer& particles);

  const Parameters& parameters_;
  Workspace& work_;
  DualArray<ClumpKind> kinds_{"dem::clumps::kinds"};
  DualArray<Vec3d> offsets_{"dem::clumps::offsets"};

  int count_ = 0;
  mutable DualArray<Quad<double>> records_{"dem::clumps"};
  DualArray<int> members_{"dem::clumps::members"};
  DualArray<ClumpLink> links_{"dem::clumps::links"};
  DualArray<int> leaders_{"dem::clumps::leaders"}, starts_{"dem::clumps::starts"};
  DualArray<int> by_identifier_{"dem::clumps::by_identifier"};
  Selection selection_;
  /// On several ranks, of the owned spheres and the ghosts.
  DualArray<double> forces_{"dem::records::force", 0, 3}, moments_{"dem::records::moment", 0, 3},
      heat_flows_{"dem::records::heat_flow"};
};

/// Gives a new sphere the states of its clump. It can be used on the side that it was made for.
class ClumpStates {
 public:
  ClumpStates(const States& states, ParticleContainer& particles, MemorySpace space);

  SLUICE_INLINE void set_motion(int i, const ClumpMotion& motion) const {
    centre_.set(i, motion.centre);
    velocity_.set(i, motion.velocity);
    acceleration_.set(i, motion.acceleration);
    momentum_.set(i, motion.momentum);
    torque_.set(i, motion.torque);
    orientation_.set(i, motion.orientation.u);
    orientation_w_[i] = motion.orientation.w;
  }

  SLUICE_INLINE void set(int i, Identifier first_sphere, const Clump& clump) const {
    set_motion(i, clump.motion);
    first_sphere_[i] = static_cast<double>(first_sphere);
    kind_[i] = clump.kind;
    mass_[i] = clump.mass;
    radius_[i] = clump.radius;
  }

  SLUICE_INLINE Clump get(int i) const {
    return {{centre_.get(i),
             velocity_.get(i),
             acceleration_.get(i),
             momentum_.get(i),
             torque_.get(i),
             {orientation_.get(i), orientation_w_[i]}},
            mass_[i],
            radius_[i],
            static_cast<int>(kind_[i])};
  }

 private:
  struct Triples {
    double* values;

    SLUICE_INLINE Vec3d get(long i) const { return {values[3 * i], values[3 * i + 1], values[3 * i + 2]}; }
    SLUICE_INLINE void set(long i, const Vec3d& v) const {
      for (int axis = 0; axis < 3; ++axis) values[3 * i + axis] = v[axis];
    }
  };

  double *first_sphere_, *kind_, *mass_, *radius_;
  Triples centre_, velocity_, acceleration_, momentum_, torque_, orientation_;
  double* orientation_w_;
};

/// In a new run, on the host. The clumps take the velocities and spins that their spheres were given.
void start_clumps(const Parameters& parameters, ParticleContainer& particles);

}  // namespace sluice::dem
