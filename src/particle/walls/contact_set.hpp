#pragma once

#include "core/memory/selection.hpp"
#include "core/simd/pack.hpp"
#include "particle/container.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/walls/contact_search.hpp"
#include "particle/walls/walls.hpp"

namespace sluice::wall {

struct Contact {
  Vec3d offset;  ///< from the particle to the wall
  Vec3d force;   ///< on the wall; the physics sets it
  int facet;
  Vec3d moment{};  ///< on the wall, beside that of the force
};

/// What the physics remembers of a contact. It starts at zero.
struct Memory {
  Quad<double> first, second;
};

/// One row for each particle near a wall.
struct ContactRows {
  IndexRange rows;
  const int* particles;
  const int* starts;  ///< a row has room up to the start of the next
  int* counts;
  Contact* contacts;
  Memory* memories;  ///< null unless the set remembers

  SLUICE_INLINE IndexRange slots(int row) const { return {starts[row], starts[row] + counts[row]}; }
};

/// The contacts of some particles with the walls, for one reach.
class ContactSet {
 public:
  struct Rules {
    std::string name;          ///< of its data set
    PerPhase<bool> includes;   ///< the reach of these particles is their radius
    double beyond_radius = 0;  ///< and this much more
    bool is_adhesive = false;  ///< leaves out walls whose material does not adhere
    bool remembers = false;
    double shown_within = Box::far;  ///< output leaves out the contacts that are farther, since they exert no force
    bool is_searched = true;         ///< if not, it only has rows
    bool keeps_nearest = false;      ///< of too many contacts, where else the run would end
    bool merges_dents = false;       ///< a shallow fold of a deforming wall gives one contact
  };

  ContactSet(const Walls& walls, Rules rules) : walls_(walls), rules_(std::move(rules)) {}

  /// Gives rows, without contacts, to the particles that are less than `margin` from being in contact.
  void choose_particles(const ParticleContainer& particles, double margin);

  /// Finds their contacts. A contact takes over the memory of the last one on its facet, or else of one that had nearly
  /// its direction, so that it does not notice how the wall is meshed.
  void search(const ParticleContainer& particles, Housekeeping& housekeeping);

  ContactRows rows(MemorySpace space = MemorySpace::Device);
  /// Of all rows together.
  std::size_t slot_count() const { return contacts_.size(); }
  const Rules& rules() const { return rules_; }
  const Walls& walls() const { return walls_; }

 private:
  void list_facets(const ParticleContainer& particles, double margin);

  const Walls& walls_;
  Rules rules_;
  Selection selection_;
  DualArray<Survey> surveys_{"wall::contacts::surveys"};  ///< by particle
  DualArray<int> particles_{"wall::contacts::particles"}, starts_{"wall::contacts::starts"},
      counts_{"wall::contacts::counts"};
  /// The lists of facets: where that of each row starts, and for each entry its row, its facet, and whether it may
  /// touch.
  DualArray<int> list_starts_{"wall::lists::starts"}, listed_rows_{"wall::lists::rows"},
      listed_facets_{"wall::lists::facets"};
  DualArray<std::uint8_t> may_touch_{"wall::lists::may_touch"};
  DualArray<Contact> contacts_{"wall::contacts"};
  DualArray<Memory> memories_{"wall::contacts::memories"};
};

}  // namespace sluice::wall
