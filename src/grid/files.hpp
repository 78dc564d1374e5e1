#pragma once

#include "core/output/vtk.hpp"
#include "core/restart/hdf5_file.hpp"
#include "grid/grid.hpp"

namespace sluice::grid {

// The arrays hold floats or doubles.

/// The values of the share without its halo, on the host and with x running fastest.
std::vector<double> own_values(const Grid& grid, const DualBuffer& values);

/// For a VtkSeries. The arrays hold those of the cells that are in the share, with x running fastest. The grid must be
/// divided over all ranks.
VtkImage image_of(const Grid& grid, const Block& cells, std::vector<VtkArray> arrays);

/// Into this rank's part of a restart.
void write_share(Hdf5File& part, const std::string& name, const Grid& grid, const DualBuffer& values);

/// Takes those cells of the share that a part holds. Call it for all parts, which any number of ranks may have written.
void read_share(const Hdf5File& part, const std::string& name, const Grid& grid, DualBuffer& values);

}  // namespace sluice::grid
