#include "solid/output/mode_files.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "solid/output/vtk_piece.hpp"

namespace sluice::solid {
namespace {

const char *const table_name = "-frequencies.csv", *const series_name = "modes";

}  // namespace

void name_mode_files(OutputNames& names) {
  names.emplace(table_name, "");
  add_vtk_series(names, series_name);
}

void write_modes(const std::vector<Mode>& modes, const Structure& structure, const Moment& now,
                 const OutputPlace& place) {
  std::vector<CsvRow> rows;
  VtkSeries series(place.prefix, series_name, place.vtk);
  for (const Mode& mode : modes) {
    const auto number = static_cast<int>(rows.size()) + 1;
    rows.push_back({number, mode.frequency, mode.effective_mass.x, mode.effective_mass.y, mode.effective_mass.z});
    log::info(text("mode ", std::setw(3), number, ":  frequency ", mode.frequency,
                   mode.frequency < 0 ? ", which means that the solid buckles or has buckled in it" : ""));
    if (!structure.model.input.fields.is_on) continue;
    VtkPiece piece(structure.model.mesh.listed, structure.partition);
    piece.add_at_nodes("displacement", mode.shape);
    mpi::together([&] { series.write(number, number, piece.cloud()); });
  }
  mpi::on_root([&] {
    CsvSeries(place.prefix.string() + table_name,
              {"mode", "frequency", "effective_mass_x", "effective_mass_y", "effective_mass_z"})
        .write(now, rows);
  });
}

}  // namespace sluice::solid
