#pragma once

#include <memory>
#include <string>

#include "app/catalogue.hpp"

namespace sluice {

/// A problem with its modules, of which only PROBLEM TYPE has been read, since that decides which sections there are
/// and whether the run is continued. Any mistake in it shows in `read_sections`.
std::unique_ptr<Problem> open_problem(input::Document document, const Catalogue& catalogue = {});

/// Reads the rest, chooses the defaults and checks it all. Its InputError holds all mistakes that can be told apart.
void read_sections(Problem& problem);

/// Both in one, for a run from the start.
std::unique_ptr<Problem> read_problem(input::Document document, const Catalogue& catalogue = {});

/// All keys, through input::reference or input::schema.
std::string describe_input(std::string (*describe)(const input::Keys&), const Catalogue& catalogue);

/// The table of what combines with what.
std::string describe_combinations(const Catalogue& catalogue);

}  // namespace sluice
