#include "solid/setup/defaults.hpp"

namespace sluice::solid {

void choose_defaults(Input&, VtkSettings&, bool, input::Choices&) {}

}  // namespace sluice::solid
