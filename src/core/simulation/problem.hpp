#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/function/function.hpp"
#include "core/input/choices.hpp"
#include "core/input/document.hpp"
#include "core/input/materials.hpp"
#include "core/mesh/listed_mesh.hpp"
#include "core/numerics.hpp"
#include "core/output/vtk.hpp"
#include "core/pictures/settings.hpp"
#include "core/restart/folder.hpp"
#include "core/simulation/clock.hpp"
#include "core/simulation/features.hpp"

namespace sluice {

struct Assembly;

/// A value of PROBLEMTYPE.
struct ProblemType {
  std::string name;
  std::vector<std::string> fields;

  bool has(const std::string& field) const { return std::ranges::count(fields, field) > 0; }
  bool may_have(const std::string& field) const { return name.empty() || has(field); }
  bool operator==(const ProblemType&) const = default;
};

/// The section PROBLEM TYPE.
struct ProblemSettings {
  ProblemType type;  ///< empty while the file is read, if it names none that is known and suggests none
  bool is_compatible = false;
  int restart_step = 0;
  int seed = -1;
  input::Origin origin;
};

/// The keys of one field or exchange: it reads, completes and checks them, and makes what they describe. Every module
/// of the program is asked in each of these stages, in this order.
class Module {
 public:
  virtual ~Module() = default;

  /// Those that it brings. For them it sets the problem's schedule and the assembly's start time.
  virtual std::vector<ProblemType> problem_types() const { return {}; }

  /// Its field, if a file that names no PROBLEMTYPE has that. An InputError says that the file does not tell.
  virtual std::optional<std::string> field_in_file() const { return std::nullopt; }

  /// Declares its sections. If the problem has no type, that is for the reference, and it declares them all.
  virtual void declare(input::Keys& sections) = 0;
  /// These declare its own kinds of entry in the lists that all share. They are called anew for each entry.
  virtual void declare_material(input::Keys& /*kinds*/, MaterialEntry& /*entry*/) {}
  virtual void declare_probe(input::Keys& /*kinds*/) {}
  virtual void declare_check(input::Keys& /*kinds*/, std::size_t /*entry*/) {}
  /// Among the keys of the section IO.
  virtual void declare_io(input::Keys& /*keys*/) {}

  /// Chooses what acts in the run, and its steps. After a mistake, this and the next two still do what they can.
  virtual void choose_features(Mistakes& /*mistakes*/) {}
  /// Gives the other keys that were left out their values.
  virtual void choose_defaults(Mistakes& /*mistakes*/) {}
  /// Holds its keys against each other and against the rest of the file.
  virtual void check(Mistakes& /*mistakes*/) {}

  /// Collective. Adds its fields and exchanges, if the file has asked for any. The restart is null in a new run.
  virtual void add_to(Assembly& assembly, const Restart* restart) const = 0;

  /// For the table of what combines with what.
  virtual std::vector<Feature> features() const { return {}; }
  /// The entries that it has read from PROBES.
  virtual std::vector<const SeriesSettings*> probe_settings() const { return {}; }
  /// Whether its field can draw the picture, after `check`. It may say why not by an InputError.
  virtual bool draws(const PictureSettings& /*picture*/) const { return false; }
};

/// Everything that an input file says. What several fields need stands here, and the rest in the modules.
struct Problem {
  explicit Problem(input::Document source) : document(std::move(source)) {}

  input::Document document;
  std::optional<RestartPlace> restart;  ///< of a continuation
  bool is_only_checked = false;         ///< by --check

  ProblemSettings settings;
  Numerics numerics;
  input::Choices choices;
  Schedule schedule;
  Functions functions;
  ListedMesh mesh;
  std::vector<MaterialEntry> materials;
  std::deque<PictureSettings> pictures;
  VtkSettings vtk;
  std::optional<int> progress_every;
  input::Origin sections;  ///< tells which could be read
  input::Origin io_origin, vtk_origin;

  std::vector<std::unique_ptr<Module>> modules;

  /// Throws std::logic_error if the program has no such module.
  template <class Wanted>
  Wanted& module() const {
    for (const std::unique_ptr<Module>& candidate : modules) {
      if (auto* found = dynamic_cast<Wanted*>(candidate.get())) return *found;
    }
    throw std::logic_error("a module needs another that the program lacks");
  }

  /// For a series of frames that does not say when to write. The schedule must be known.
  void choose_frames(SeriesSettings& series);

  /// Whether the file has one of these sections. A final '*' stands for any ending.
  bool has_section(std::initializer_list<const char*> names) const;

  /// Declares sections of 4C that bring in physics which this problem lacks. 4C passes over them, but their author
  /// expects them to act, so they are refused unless they are empty.
  void refuse_sections(input::Keys& all, std::initializer_list<const char*> names, const std::string& reason) const;
};

}  // namespace sluice
