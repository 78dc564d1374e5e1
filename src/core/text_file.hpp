#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace sluice {

/// The bytes of a user's file. If it cannot be read, that is an InputError at the place that names it.
std::string read_file(const std::filesystem::path& path, const Place& named_at);

/// The text of a file as UTF-8, without a byte-order mark and with plain line ends. Bytes that are no text become the
/// replacement character.
std::string as_utf8(std::string_view bytes, const std::string& file);

/// Whether it is valid UTF-8 without a replacement character, so that it is what the user typed.
bool is_intact_text(const std::string& name);

}  // namespace sluice
