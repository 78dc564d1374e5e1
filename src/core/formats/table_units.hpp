#pragma once

// The units that the headings of a table name. sluice has no units of its own, so it converts none unasked.

#include <optional>

#include "core/formats/table.hpp"
#include "core/input/keys.hpp"

namespace sluice {

/// The unit in what follows the name of a column, as in "(mm)", "[mm]", "_mm", "/ mm" and "in mm". Empty if nothing
/// follows, and nothing if that is no unit.
std::optional<std::string> unit_in(std::string_view ending);

/// Fails unless the columns share one unit, and that is the SI unit or `scale_key` says how to convert it.
void check_unit(const Table& table, const std::vector<std::size_t>& columns, const std::string& si_unit,
                const input::Origin& origin, const std::string& scale_key);

}  // namespace sluice
