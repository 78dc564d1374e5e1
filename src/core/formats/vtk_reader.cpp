#include "core/formats/vtk_reader.hpp"

#include <zlib.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>

#include "core/formats/bytes.hpp"
#include "core/formats/word_reader.hpp"
#include "core/input/value.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

using boost::property_tree::ptree;

constexpr std::size_t most_points = 500'000'000;

/// It also bounds the recursion of the XML parser.
constexpr long most_tags = 10'000;

/// Collects the points of one file.
struct PointReader {
  std::string file;
  std::vector<Vec3d> points{};
  std::vector<double> radii{};

  [[noreturn]] void fail(const std::string& message) const { throw InputError({file, 0, ""}, message); }

  std::size_t to_count(std::string_view word) const {
    const std::optional<double> count = input::to_real(trimmed(word));
    if (!count || *count < 0 || *count != std::floor(*count) || *count > most_points)
      fail(text("expected a count of at most ", most_points, " points, found ", quote(word)));
    return static_cast<std::size_t>(*count);
  }

  std::size_t width_of(std::string_view type) const {
    if (same_word(type, "float") || type == "Float32") return sizeof(float);
    if (same_word(type, "double") || type == "Float64") return sizeof(double);
    fail(text("expected numbers of a floating-point type, found ", quote(type)));
  }

  void take_text(WordReader& words, std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) points.push_back({words.next_real(), words.next_real(), words.next_real()});
  }

  void take_binary(std::string_view bytes, std::size_t count, std::size_t width, bool is_big_endian) {
    if (bytes.size() < 3 * count * width) fail(text("the file announces ", count, " points and is cut short"));
    for (std::size_t k = 0; k < 3 * count; ++k) {
      if (k % 3 == 0) points.emplace_back();
      const double x = width == sizeof(float) ? number_at<float>(bytes, k, is_big_endian)
                                              : number_at<double>(bytes, k, is_big_endian);
      if (!std::isfinite(x)) fail(text("point ", k / 3, " is not finite"));
      points.back()[static_cast<int>(k % 3)] = x;
    }
  }

  void take_text_radii(WordReader& words, std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) radii.push_back(words.next_real());
  }

  void take_binary_radii(std::string_view bytes, std::size_t count, std::size_t width, bool is_big_endian) {
    if (bytes.size() < count * width) fail(text("the file announces ", count, " radii and is cut short"));
    for (std::size_t k = 0; k < count; ++k) {
      radii.push_back(width == sizeof(float) ? number_at<float>(bytes, k, is_big_endian)
                                             : number_at<double>(bytes, k, is_big_endian));
      if (!std::isfinite(radii.back())) fail(text("the radius of point ", k, " is not finite"));
    }
  }
};

/// They stand in POINT_DATA, as "SCALARS radius TYPE" with a line LOOKUP_TABLE, or in a FIELD as "radius 1 COUNT TYPE".
void read_legacy_radii(WordReader& words, bool is_binary, PointReader& reader) {
  bool is_of_points = false;
  std::string_view before;
  for (std::string_view word = words.next(); !word.empty(); before = std::exchange(word, words.next())) {
    if (same_word(word, "POINT_DATA") || same_word(word, "CELL_DATA")) is_of_points = same_word(word, "POINT_DATA");
    if (!is_of_points || !same_word(word, "radius")) continue;
    const bool is_scalars = same_word(before, "SCALARS");
    if (!is_scalars && (words.next() != "1" || words.next() != text(reader.points.size()))) continue;
    const std::string_view type = words.next();
    words.rest_of_line();
    if (is_scalars && lower_case(words.rest().substr(0, 12)) == "lookup_table") words.rest_of_line();
    if (!is_binary) return reader.take_text_radii(words, reader.points.size());
    return reader.take_binary_radii(words.rest(), reader.points.size(), reader.width_of(type), true);
  }
}

void read_legacy(std::string_view bytes, PointReader& reader) {
  WordReader words(bytes, reader.file);
  words.rest_of_line();
  words.rest_of_line();
  const std::string_view encoding = words.next();
  if (!same_word(encoding, "ASCII") && !same_word(encoding, "BINARY"))
    words.fail_expecting("ASCII or BINARY", encoding);
  for (std::string_view word = words.next(); !same_word(word, "POINTS"); word = words.next()) {
    if (word.empty()) reader.fail("the file has no section POINTS");
  }
  const std::size_t count = reader.to_count(words.next());
  const std::string_view type = words.next();
  const bool is_binary = same_word(encoding, "BINARY");
  if (is_binary) {
    words.rest_of_line();
    reader.take_binary(words.rest(), count, reader.width_of(type), true);
  } else {
    reader.take_text(words, count);
  }
  read_legacy_radii(words, is_binary, reader);
}

/// The bytes of an array, raw or as base64 in which several padded pieces may follow each other.
class ByteStream {
 public:
  ByteStream(std::string_view source, bool is_base64, const PointReader& reader)
      : source_(source), is_base64_(is_base64), reader_(reader) {}

  std::string take(std::size_t count) {
    if (count > source_.size()) reader_.fail("the data of an array is cut short");
    if (!is_base64_) return std::string(std::exchange(source_, source_.substr(count)).substr(0, count));
    while (decoded_.size() < count) decode_group();
    return std::exchange(decoded_, decoded_.substr(count)).substr(0, count);
  }

 private:
  /// Four digits at a time, since padding may end a piece after any group.
  void decode_group() {
    std::string group;
    for (; group.size() < 4; source_.remove_prefix(1)) {
      if (source_.empty()) reader_.fail("the data of an array is cut short");
      if (static_cast<unsigned char>(source_.front()) > ' ') group += source_.front();
    }
    std::array<char, 3> bytes{};
    const auto [written, read] = boost::beast::detail::base64::decode(bytes.data(), group.data(), group.size());
    if (read < group.size() && group[read] != '=') reader_.fail("the data of an array is not valid base64");
    decoded_.append(bytes.data(), written);
  }

  std::string_view source_;
  bool is_base64_;
  const PointReader& reader_;
  std::string decoded_;  ///< and not yet taken
};

class XmlFile {
 public:
  XmlFile(std::string_view bytes, PointReader& reader) : reader_(reader) {
    // Raw appended data is no XML, so it is cut off.
    const std::size_t appended = bytes.find("<AppendedData");
    std::string xml(bytes.substr(0, appended));
    if (appended != std::string_view::npos) {
      const std::size_t mark = std::min(bytes.find('_', appended), bytes.size() - 1);
      appends_base64_ = bytes.substr(appended, mark - appended).find("base64") != std::string_view::npos;
      appended_ = bytes.substr(mark + 1);
      xml += "</VTKFile>";
    }
    if (std::ranges::count(xml, '<') > most_tags) reader.fail(text("a VTK file has at most ", most_tags, " tags"));
    std::istringstream stream(std::move(xml));
    read_xml(stream, tree_);
    const ptree& root = tree_.get_child("VTKFile");
    is_big_endian_ = attribute(root, "byte_order") == "BigEndian";
    has_long_sizes_ = attribute(root, "header_type") == "UInt64";
    compressor_ = attribute(root, "compressor");
  }

  /// Returns the files that this one lists in place of holding points.
  std::vector<std::string> read() {
    const ptree& root = tree_.get_child("VTKFile");
    std::vector<std::string> sources;
    for (const auto& [tag, piece] : root.get_child(attribute(root, "type"))) {
      if (tag != "Piece") continue;
      if (const std::string source = attribute(piece, "Source"); !source.empty()) {
        sources.push_back(source);
      } else if (const std::size_t count = reader_.to_count(attribute(piece, "NumberOfPoints")); count > 0) {
        read_array(piece.get_child("Points.DataArray"), count);
        if (const auto data = piece.get_child_optional("PointData")) read_radii(*data, count);
      }
    }
    return sources;
  }

  void read_integer_arrays(VtkGrid& grid) const {
    const ptree& pieces = tree_.get_child("VTKFile.UnstructuredGrid");
    if (pieces.count("Piece") != 1) reader_.fail("expected a grid of one piece");
    for (const auto& [tag, part] : pieces.get_child("Piece")) {
      VtkGrid::Arrays* arrays = tag == "Cells"       ? &grid.cells
                                : tag == "PointData" ? &grid.point_data
                                : tag == "CellData"  ? &grid.cell_data
                                                     : nullptr;
      for (const auto& [kind, array] : part) {
        const bool is_scalar =
            attribute(array, "NumberOfComponents").empty() || attribute(array, "NumberOfComponents") == "1";
        if (arrays != nullptr && is_scalar && attribute(array, "type").find("Int") != std::string::npos)
          (*arrays)[attribute(array, "Name")] = integers_of(array);
      }
    }
  }

 private:
  static std::string attribute(const ptree& node, const std::string& name) { return node.get("<xmlattr>." + name, ""); }

  std::size_t take_size(ByteStream& stream) const {
    return has_long_sizes_ ? number_at<std::uint64_t>(stream.take(8), 0, is_big_endian_)
                           : number_at<std::uint32_t>(stream.take(4), 0, is_big_endian_);
  }

  std::string inflate(ByteStream& stream) const {
    if (compressor_ != "vtkZLibDataCompressor")
      reader_.fail(text("the file is compressed by ", quote(compressor_), "; save it with zlib or uncompressed"));
    const std::size_t block_count = take_size(stream), block_size = take_size(stream);
    take_size(stream);  // of the last block
    std::vector<std::size_t> sizes;
    while (sizes.size() < block_count) sizes.push_back(take_size(stream));
    std::string bytes;
    for (const std::size_t size : sizes) {
      constexpr std::size_t best_ratio = 1100;  // of zlib
      const std::string block = stream.take(size);
      const std::size_t before = bytes.size();
      uLongf length = std::min(block_size, best_ratio * size);
      bytes.resize(before + length);
      if (uncompress(reinterpret_cast<Bytef*>(bytes.data() + before), &length,
                     reinterpret_cast<const Bytef*>(block.data()), block.size()) != Z_OK)
        reader_.fail("the compressed data of an array is damaged");
      bytes.resize(before + length);
    }
    return bytes;
  }

  void read_array(const ptree& array, std::size_t count) {
    if (attribute(array, "NumberOfComponents") != "3") reader_.fail("expected points of 3 components");
    const std::string format = attribute(array, "format");
    if (format == "ascii") {
      WordReader words(array.data(), reader_.file + ", in its points");
      return reader_.take_text(words, count);
    }
    reader_.take_binary(bytes_of(array), count, reader_.width_of(attribute(array, "type")), is_big_endian_);
  }

  void read_radii(const ptree& point_data, std::size_t count) {
    for (const auto& [tag, array] : point_data) {
      const std::string type = attribute(array, "type");
      if (!same_word(attribute(array, "Name"), "radius") || !type.starts_with("Float")) continue;
      if (array.get("<xmlattr>.NumberOfComponents", "1") != "1") continue;
      WordReader words(array.data(), reader_.file + ", in its radii");
      if (attribute(array, "format") == "ascii") return reader_.take_text_radii(words, count);
      return reader_.take_binary_radii(bytes_of(array), count, reader_.width_of(type), is_big_endian_);
    }
  }

  std::string bytes_of(const ptree& array) const {
    const auto offset = std::min(array.get<std::size_t>("<xmlattr>.offset", 0), appended_.size());
    ByteStream stream = attribute(array, "format") == "appended"
                            ? ByteStream(appended_.substr(offset), appends_base64_, reader_)
                            : ByteStream(array.data(), true, reader_);
    return compressor_.empty() ? stream.take(take_size(stream)) : inflate(stream);
  }

  /// What is beyond an int is clamped; no count or index is that large.
  std::vector<int> integers_of(const ptree& array) const {
    std::vector<int> numbers;
    const auto add = [&](auto number) {
      numbers.push_back(static_cast<int>(std::clamp(static_cast<double>(number), -2e9, 2e9)));
    };
    if (attribute(array, "format") == "ascii") {
      WordReader words(array.data(), reader_.file + ", in " + quote(attribute(array, "Name")));
      while (!trimmed(words.rest()).empty()) add(words.next_real());
      return numbers;
    }
    const std::string bytes = bytes_of(array), type = attribute(array, "type");
    const auto take_if = [&]<class T>(const char* name, T /*type*/) {
      for (std::size_t k = 0; type == name && k < bytes.size() / sizeof(T); ++k)
        add(number_at<T>(bytes, k, is_big_endian_));
    };
    take_if("Int8", std::int8_t{});
    take_if("UInt8", std::uint8_t{});
    take_if("Int16", std::int16_t{});
    take_if("UInt16", std::uint16_t{});
    take_if("Int32", std::int32_t{});
    take_if("UInt32", std::uint32_t{});
    take_if("Int64", std::int64_t{});
    take_if("UInt64", std::uint64_t{});
    return numbers;
  }

  PointReader& reader_;
  ptree tree_;
  std::string_view appended_;
  std::string compressor_;
  bool appends_base64_ = false, is_big_endian_ = false, has_long_sizes_ = false;
};

std::vector<std::string> read_xml_file(std::string_view bytes, PointReader& reader, VtkGrid* grid = nullptr) {
  try {
    XmlFile file(bytes, reader);
    if (grid != nullptr) file.read_integer_arrays(*grid);
    return file.read();
  } catch (const boost::property_tree::xml_parser_error& error) {
    throw InputError({reader.file, static_cast<int>(error.line()), ""}, "not valid XML: " + error.message());
  } catch (const boost::property_tree::ptree_error& error) {
    reader.fail(text("this is no VTK file with points: ", quote(error.what())));
  }
}

}  // namespace

VtkPoints read_vtk_points(std::string_view bytes, const std::filesystem::path& file) {
  PointReader reader{file};
  if (lower_case(bytes.substr(0, 10)).find("# vtk") != std::string::npos) {
    read_legacy(bytes, reader);
    return {std::move(reader.points), std::move(reader.radii)};
  }
  for (const std::string& source : read_xml_file(bytes, reader)) {
    reader.file = file.parent_path() / source;
    if (!read_xml_file(read_file(reader.file, {file, 0, ""}), reader).empty())
      reader.fail("a piece cannot list pieces");
  }
  if (!reader.radii.empty() && reader.radii.size() != reader.points.size())
    throw InputError({file, 0, ""}, "only some of its pieces have radii");
  return {std::move(reader.points), std::move(reader.radii)};
}

VtkGrid read_vtk_grid(std::string_view bytes, const std::string& file) {
  PointReader reader{file};
  VtkGrid grid;
  read_xml_file(bytes, reader, &grid);
  grid.points = std::move(reader.points);
  return grid;
}

}  // namespace sluice
