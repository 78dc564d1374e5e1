#include "core/formats/stl.hpp"

#include "core/formats/bytes.hpp"
#include "core/formats/word_reader.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

constexpr std::size_t header_bytes = 84, facet_bytes = 50;

std::size_t announced_facets(std::string_view bytes) {
  return number_at<std::uint32_t>(bytes.substr(header_bytes - 4), 0);
}

/// Many binary files begin with "solid" too, so that word decides nothing.
bool is_binary(std::string_view bytes) {
  if (bytes.size() < header_bytes) return false;
  if (bytes.size() == header_bytes + facet_bytes * announced_facets(bytes)) return true;
  return as_utf8(bytes.substr(0, header_bytes + facet_bytes), "").find('\0') != std::string::npos;
}

std::vector<Triangle> read_binary(std::string_view bytes, const std::string& file) {
  const std::size_t count = announced_facets(bytes), held = (bytes.size() - header_bytes) / facet_bytes;
  if (held != count) {
    throw InputError({file, 0, ""}, text("the binary STL announces ", count, " facets and holds ", held,
                                         held < count ? "; it is cut short, or no STL" : ""));
  }
  std::vector<Triangle> facets(count);
  for (std::size_t k = 0; k < count; ++k) {
    std::size_t offset = header_bytes + k * facet_bytes + 3 * sizeof(float);
    for (Vec3d& corner : facets[k].corners) {
      for (int axis = 0; axis < 3; ++axis, offset += sizeof(float))
        corner[axis] = number_at<float>(bytes.substr(offset), 0);
      if (!std::isfinite(corner.x + corner.y + corner.z))
        throw InputError({file, 0, ""}, text("facet ", k + 1, " has a corner that is not finite"));
    }
  }
  return facets;
}

std::vector<Triangle> read_ascii(WordReader words) {
  const auto expect = [&](const char* keyword) {
    if (const std::string_view word = words.next(); !same_word(word, keyword))
      words.fail_expecting(quote(keyword), word);
  };
  std::vector<Triangle> facets;
  bool has_ended = true;
  for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
    has_ended = same_word(word, "endsolid");
    if (same_word(word, "solid") || has_ended) {
      words.rest_of_line();
      continue;
    }
    if (!same_word(word, "facet")) words.fail_expecting("'solid', 'facet' or 'endsolid' of an STL file", word);
    for (int skipped = 0; !same_word(word = words.next(), "outer"); ++skipped) {
      if (skipped == 4) words.fail_expecting("'outer loop'", word);
    }
    expect("loop");
    for (Vec3d& corner : facets.emplace_back().corners) {
      expect("vertex");
      for (int axis = 0; axis < 3; ++axis) corner[axis] = words.next_real();
    }
    expect("endloop");
    expect("endfacet");
  }
  if (!has_ended) words.fail("the file ends without 'endsolid', so it is cut short");
  return facets;
}

}  // namespace

std::vector<Triangle> read_stl(std::string_view bytes, const std::string& file) {
  std::vector<Triangle> facets = is_binary(bytes) ? read_binary(bytes, file) : read_ascii({as_utf8(bytes, file), file});
  if (facets.empty()) throw InputError({file, 0, ""}, "the STL file has no facet");
  return facets;
}

}  // namespace sluice
