#include "core/restart/stored_numerics.hpp"

#include "core/text.hpp"

namespace sluice {
namespace {

const std::string group = "numerics";

}  // namespace

void write_numerics(Hdf5File& part, const Numerics& numerics) {
  if (part.has(group)) return;
  for (const std::string& name : numerics.names()) part.write(text(group, '/', name), std::vector<std::int64_t>{1});
}

Numerics read_numerics(const Restart& restart, bool input_says_corrected) {
  if (restart.format() == 4) return input_says_corrected ? Numerics::corrected_in_format_4() : Numerics::compatible();
  Numerics numerics;
  for (const std::string& name : restart.first_part().names_in(group)) {
    const std::optional<Switch> which = Numerics::named(name);
    if (!which) restart.first_part().fail(text("its numerics have the unknown switch ", quote(name)));
    numerics.follow_4c(*which);
  }
  return numerics;
}

}  // namespace sluice
