#pragma once

// What to tell a user who has written a name that does not exist.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::input {

/// The name that was probably meant: one that a slip or two lead to, or of which the wrong one is a part. Letter case
/// does not count.
std::optional<std::string> near_miss(std::string_view wrong, const std::vector<std::string>& names);

/// "; did you mean 'X'?", or nothing.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& names);

/// The message for something that sluice cannot run.
std::string lacking(const std::string& what, const std::string& feature);

/// The feature that such a word asks for, if sluice is known to lack it.
std::optional<std::string> missing_feature(std::string_view word);

}  // namespace sluice::input
