#pragma once

// The keys of a model. One such object is made for each input file, from `(StateTable&, Problem&)`, before the file is
// read. It adds its own states to that table.

#include <functional>
#include <memory>

#include "core/simulation/problem.hpp"
#include "particle/engine/matter.hpp"

namespace sluice {

/// What the keys of all models have in common.
class ModelKeys {
 public:
  virtual ~ModelKeys() = default;

  virtual void declare(input::Keys& sections) = 0;
  /// Called anew for each entry of MATERIALS.
  virtual void declare_material(input::Keys& /*kinds*/, MaterialEntry& /*entry*/) {}
  /// For the table of what combines with what. Those that a run uses are in the model's Needs.
  virtual std::vector<Feature> features() const { return {}; }
};

/// Those of a model that acts on the particles of any matter.
class ModelInput : public ModelKeys {
 public:
  /// Called for each set; null if it does not act on this one. An InputError refuses the file. The input outlives the
  /// model, and the restart is null unless the run is continued.
  virtual std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& matter,
                                      const Restart* restart) const = 0;
};

/// Those of a Matter. A run has one set for each that it uses.
class MatterInput : public ModelKeys {
 public:
  /// What a material can be in this matter.
  enum class Role : std::uint8_t { None, Mobile, Solid, Brittle, Any };

  /// In the key INTERACTION.
  virtual std::string name() const = 0;
  /// Whether the file asks for it, if INTERACTION is left out.
  virtual bool is_asked_for() const = 0;
  virtual Role role_of(const MaterialEntry& entry) const = 0;
  /// In place of all that follows, if the run has no set of it: its sections must not pass unnoticed.
  virtual void stay_idle(Mistakes& mistakes) const = 0;

  /// Keeps the share of its set, and returns it.
  virtual ParticleInput& take(ParticleInput share) = 0;

  /// A material for walls of particles that name none, in a file with this mobile one.
  virtual std::any material_of_walls(const MaterialEntry& mobile, const ParticleInput& /*input*/) const {
    return mobile.properties;
  }
  /// Whether the file says what depth the forces of a flat flow on mesh walls stand for.
  virtual bool gives_depth() const { return false; }
  /// Roughly, of its largest particle. Zero if they have none.
  virtual double particle_size() const { return 0; }

  /// These two are the stages of a Module. The steps of the run are chosen between them.
  virtual void choose_features() {}
  virtual void choose_defaults(Mistakes& /*mistakes*/) {}
  /// Whether rigidphase is meant as free bodies, if nothing else tells.
  virtual bool expects_free_bodies() const { return true; }

  /// Whether all that `make` needs could be read.
  virtual bool is_complete() const { return true; }
  /// The functions of one component that it evaluates in every step, with the keys that name them.
  virtual std::vector<std::pair<int, Place>> scalar_functions() const { return {}; }
  /// The checks that need no model.
  virtual void check(Mistakes& /*mistakes*/) const {}
  /// For the shapes, if `make` fails.
  virtual std::optional<LatticeDefaults> rough_lattice() const { return std::nullopt; }
  virtual void warn_of_idle_keys() const {}

  virtual std::unique_ptr<Matter> make(std::uint32_t seed, const Restart* restart) const = 0;
  /// A model whose keys are among the matter's, and which acts next. It may be null.
  virtual std::unique_ptr<Model> make_companion(const Restart* /*restart*/) const { return nullptr; }
};

/// The models that a program has.
struct ModelCatalogue {
  template <class Keys>
  using Maker = std::function<std::unique_ptr<Keys>(StateTable&, Problem&)>;

  std::vector<Maker<MatterInput>> matters;
  std::vector<Maker<ModelInput>> others;  ///< in the order in which they act
};

}  // namespace sluice
