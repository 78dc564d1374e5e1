#pragma once

#include <string>

namespace sluice::test {

/// Gives the bytes to the parser of a format: input, expression, table, stl or vtk. Returns whether it took them.
/// Anything but an InputError is a bug.
bool parses(const std::string& format, const std::string& bytes);

}  // namespace sluice::test
