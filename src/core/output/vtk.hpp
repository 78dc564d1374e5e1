#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/input/keys.hpp"
#include "core/output/file.hpp"
#include "core/vec3.hpp"

namespace sluice {

struct VtkSettings {
  enum class Format : std::uint8_t { Binary, Ascii };

  Format format = Format::Binary;
  int step_digits = 5;
  int structure_every = -1, structure_offset = 0;
  std::optional<double> structure_interval;
};

void declare(input::Keys& keys, VtkSettings& settings);

struct VtkArray {
  std::string name;
  int components = 1;
  std::variant<std::span<const double>, std::span<const std::int32_t>> values;
};

/// Cells with data.
struct VtkFacets {
  std::span<const std::int32_t> corners, ends;  ///< a facet's corners end where those of the next begin
  std::vector<VtkArray> arrays;
  std::span<const std::uint8_t> types{};  ///< empty for triangles and quadrilaterals
};

/// Points with data. Without facets, each point is a cell of its own.
struct PointCloud {
  std::span<const double> coordinates;
  std::vector<VtkArray> arrays;
  VtkFacets facets{};
};

/// Cubic cells with data.
struct VtkImage {
  using Extent = std::array<int, 6>;  ///< the first and the last corner along each axis

  Vec3d origin;
  double spacing = 1;
  Extent whole{};
  std::vector<Extent> pieces;    ///< of all ranks
  std::vector<VtkArray> arrays;  ///< of this rank's cells, with x running fastest
};

/// The files of one data set D: PREFIX-D.pvd, which lists PREFIX-vtk-files/D-STEP.pvtu, which lists D-STEP-RANK.vtu.
/// Those of an image end in .pvti and .vti.
class VtkSeries {
 public:
  VtkSeries(std::filesystem::path prefix, std::string name, const VtkSettings& settings);

  /// Lets the collection begin with the steps of another run, up to the given one. Their files are linked into
  /// this run's folder, so that they stay whatever becomes of the other run.
  void inherit(const std::filesystem::path& earlier_prefix, int last_step);

  /// Writes this rank's piece, and on the first rank the lists. It does not communicate. The collection is complete
  /// after every call, so a running or killed simulation can be viewed.
  void write(int step, double time, const PointCloud& cloud);
  void write(int step, double time, const VtkImage& image);

 private:
  std::filesystem::path folder() const { return prefix_.string() + "-vtk-files"; }
  std::string stem_of(int step) const;
  std::string entry_for(const std::string& time, const std::string& index_name) const;
  void add_index(double time, const std::string& name, const std::string& xml);
  void list(const std::string& entries);

  std::filesystem::path prefix_;
  std::string name_;
  VtkSettings settings_;
  std::optional<GrowingFile> collection_;
};

}  // namespace sluice
