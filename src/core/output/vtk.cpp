#include "core/output/vtk.hpp"

#include <algorithm>
#include <bit>
#include <boost/beast/core/detail/base64.hpp>
#include <fstream>
#include <numeric>
#include <regex>
#include <utility>

#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

std::string escaped(const std::string& attribute) {
  std::string result;
  for (const char letter : attribute) {
    const bool is_markup = std::string_view("&<>\"'\t\r\n").find(letter) != std::string_view::npos;
    result += is_markup ? text("&#", int{letter}, ';') : std::string(1, letter);
  }
  return result;
}

std::string unescaped(std::string attribute) {
  const std::regex reference(R"(&#(\d{1,2});)");
  std::string result;
  for (std::smatch found; std::regex_search(attribute, found, reference); attribute = found.suffix())
    result += text(found.prefix(), static_cast<char>(std::stoi(found[1])));
  return result + attribute;
}

std::string file_start(const char* type) {
  return text("<?xml version=\"1.0\"?>\n<VTKFile type=\"", type, R"(" version="1.0" header_type="UInt64" byte_order=")",
              std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian", "\">\n");
}

template <class T>
std::string array_attributes(const std::string& name, int components) {
  return text("type=\"", std::is_integral_v<T> ? "Int" : "Float", 8 * sizeof(T), "\" Name=\"", escaped(name),
              "\" NumberOfComponents=\"", components, '"');
}

void write_base64(OutputFile& file, std::span<const std::byte> bytes) {
  namespace base64 = boost::beast::detail::base64;
  constexpr std::size_t block_bytes = 3 << 14;
  std::string encoded;
  for (; !bytes.empty(); bytes = bytes.subspan(std::min(block_bytes, bytes.size()))) {
    const std::size_t count = std::min(block_bytes, bytes.size());
    encoded.resize(base64::encoded_size(count));
    base64::encode(encoded.data(), bytes.data(), count);
    file.write(encoded);
  }
}

template <class T>
void write_array(OutputFile& file, const std::string& attributes, std::span<const T> values,
                 VtkSettings::Format format) {
  const bool is_ascii = format == VtkSettings::Format::Ascii;
  file.write(text("<DataArray ", attributes, " format=\"", is_ascii ? "ascii" : "binary", "\">\n"));
  if (is_ascii) {
    std::ostringstream numbers;
    numbers << std::setprecision(17);
    for (const T value : values) numbers << +value << ' ';
    file.write(numbers.view());
  } else {
    // The length and the data are one base64 stream. One byte of data completes the length's last group of three.
    const auto bytes = std::as_bytes(values);
    const auto length = std::bit_cast<std::array<std::byte, 8>>(std::uint64_t{bytes.size()});
    std::vector<std::byte> head(length.begin(), length.end());
    if (!bytes.empty()) head.push_back(bytes.front());
    write_base64(file, head);
    write_base64(file, bytes.subspan(bytes.empty() ? 0 : 1));
  }
  file.write("\n</DataArray>\n");
}

std::string attributes_of(const VtkArray& array) {
  return std::visit([&]<class T>(std::span<const T>) { return array_attributes<T>(array.name, array.components); },
                    array.values);
}

void write_data(OutputFile& file, const char* tag, const std::vector<VtkArray>& arrays, VtkSettings::Format format) {
  file.write(text('<', tag, ">\n"));
  for (const VtkArray& array : arrays) {
    std::visit([&](const auto& values) { write_array(file, attributes_of(array), values, format); }, array.values);
  }
  file.write(text("</", tag, ">\n"));
}

void write_cells(OutputFile& file, const VtkFacets& facets, VtkSettings::Format format) {
  constexpr std::uint8_t triangle = 5, quadrilateral = 9;
  std::vector<std::uint8_t> types(facets.types.begin(), facets.types.end());
  std::int32_t begin = 0;
  for (const std::int32_t end : facets.ends.subspan(types.size()))
    types.push_back(end - std::exchange(begin, end) == 3 ? triangle : quadrilateral);
  file.write("<Cells>\n");
  write_array(file, array_attributes<std::int32_t>("connectivity", 1), facets.corners, format);
  write_array(file, array_attributes<std::int32_t>("offsets", 1), facets.ends, format);
  write_array(file, R"(type="UInt8" Name="types")", std::span<const std::uint8_t>(types), format);
  file.write("</Cells>\n");
}

/// Many readers and filters show only the points that belong to a cell.
void write_vertices(OutputFile& file, std::size_t count, VtkSettings::Format format) {
  constexpr std::uint8_t vertex = 1;
  std::vector<std::int32_t> numbers(count + 1);
  std::iota(numbers.begin(), numbers.end(), 0);
  const std::vector<std::uint8_t> types(count, vertex);
  write_cells(file, {std::span(numbers).first(count), std::span(numbers).last(count), {}, types}, format);
}

std::string declarations_of(const char* tag, const std::vector<VtkArray>& arrays) {
  std::string xml = text('<', tag, ">\n");
  for (const VtkArray& array : arrays) xml += "<PDataArray " + attributes_of(array) + "/>\n";
  return xml + text("</", tag, ">\n");
}

void write_time(OutputFile& file, double time, VtkSettings::Format format) {
  file.write("<FieldData>\n");
  write_array(file, array_attributes<double>("TIME", 1) + R"( NumberOfTuples="1")", std::span<const double>(&time, 1),
              format);
  file.write("</FieldData>\n");
}

void write_piece(const std::filesystem::path& path, double time, const PointCloud& cloud, VtkSettings::Format format) {
  const std::size_t point_count = cloud.coordinates.size() / 3, facet_count = cloud.facets.ends.size();
  const bool has_vertices = facet_count == 0 && cloud.facets.arrays.empty();
  OutputFile file(path);
  file.write(file_start("UnstructuredGrid") + "<UnstructuredGrid>\n");
  write_time(file, time, format);
  file.write(text("<Piece NumberOfPoints=\"", point_count, "\" NumberOfCells=\"",
                  has_vertices ? point_count : facet_count, "\">\n<Points>\n"));
  write_array(file, array_attributes<double>("Points", 3), cloud.coordinates, format);
  file.write("</Points>\n");
  if (has_vertices) {
    write_vertices(file, point_count, format);
  } else {
    write_cells(file, cloud.facets, format);
  }
  write_data(file, "PointData", cloud.arrays, format);
  if (!cloud.facets.arrays.empty()) write_data(file, "CellData", cloud.facets.arrays, format);
  file.write("</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
  file.flush();
}

std::string piece_name(const std::string& stem, int rank, const char* suffix) { return text(stem, '-', rank, suffix); }

std::string index_of_pieces(const std::string& stem, int piece_count, const PointCloud& cloud) {
  std::string xml = file_start("PUnstructuredGrid") + "<PUnstructuredGrid GhostLevel=\"0\">\n<PPoints>\n<PDataArray " +
                    array_attributes<double>("Points", 3) + "/>\n</PPoints>\n" +
                    declarations_of("PPointData", cloud.arrays);
  if (!cloud.facets.arrays.empty()) xml += declarations_of("PCellData", cloud.facets.arrays);
  for (int rank = 0; rank < piece_count; ++rank)
    xml += "<Piece Source=\"" + escaped(piece_name(stem, rank, ".vtu")) + "\"/>\n";
  return xml + "</PUnstructuredGrid>\n</VTKFile>\n";
}

std::string attribute_of(const VtkImage::Extent& e) {
  return text('"', e[0], ' ', e[1], ' ', e[2], ' ', e[3], ' ', e[4], ' ', e[5], '"');
}

std::string image_start(const char* type, const VtkImage& image, const VtkImage::Extent& extent) {
  return text(std::setprecision(17), file_start(type), '<', type, " WholeExtent=", attribute_of(extent), " Origin=\"",
              image.origin.x, ' ', image.origin.y, ' ', image.origin.z, "\" Spacing=\"", image.spacing, ' ',
              image.spacing, ' ', image.spacing, "\">\n");
}

void write_piece(const std::filesystem::path& path, double time, const VtkImage& image, VtkSettings::Format format) {
  const VtkImage::Extent& own = image.pieces.at(mpi::rank());
  OutputFile file(path);
  file.write(image_start("ImageData", image, own));
  write_time(file, time, format);
  file.write("<Piece Extent=" + attribute_of(own) + ">\n");
  write_data(file, "CellData", image.arrays, format);
  file.write("</Piece>\n</ImageData>\n</VTKFile>\n");
  file.flush();
}

std::string index_of_pieces(const std::string& stem, const VtkImage& image) {
  std::string xml = image_start("PImageData", image, image.whole) + declarations_of("PCellData", image.arrays);
  for (int rank = 0; rank < std::ssize(image.pieces); ++rank) {
    const VtkImage::Extent& e = image.pieces[rank];
    if (e[0] == e[1] || e[2] == e[3] || e[4] == e[5]) continue;  // VTK would take it for a layer of flat cells
    xml += "<Piece Extent=" + attribute_of(e) + " Source=\"" + escaped(piece_name(stem, rank, ".vti")) + "\"/>\n";
  }
  return xml + "</PImageData>\n</VTKFile>\n";
}

}  // namespace

void declare(input::Keys& keys, VtkSettings& settings) {
  keys.choice("OUTPUT_DATA_FORMAT", settings.format,
              {{"binary", VtkSettings::Format::Binary}, {"ascii", VtkSettings::Format::Ascii}},
              "Encoding of the arrays.");
  keys.add("TIMESTEP_RESERVE_DIGITS", settings.step_digits, "Digits of the step in file names.").at_least(0);
  keys.add("INTERVAL_STEPS", settings.structure_every, "Writes a solid at multiples of this step. Not above 0: never.");
  keys.add("STEP_OFFSET", settings.structure_offset, "Is added to the step for that test.");
  keys.add("INTERVAL", settings.structure_interval, "Writes a solid at multiples of a time.").above(0);
  keys.harmless({"EVERY_ITERATION*", "COMPRESSION_LEVEL", "OUTPUT_WRITER"});
}

VtkSeries::VtkSeries(std::filesystem::path prefix, std::string name, const VtkSettings& settings)
    : prefix_(std::move(prefix)), name_(std::move(name)), settings_(settings) {}

std::string VtkSeries::stem_of(int step) const {
  constexpr int most_digits = 20;
  return text(name_, '-', std::setfill('0'), std::setw(std::min(settings_.step_digits, most_digits)), step);
}

void VtkSeries::write(int step, double time, const PointCloud& cloud) {
  const std::string stem = stem_of(step);
  write_piece(folder() / piece_name(stem, mpi::rank(), ".vtu"), time, cloud, settings_.format);
  if (mpi::is_root()) add_index(time, stem + ".pvtu", index_of_pieces(stem, mpi::size(), cloud));
}

void VtkSeries::write(int step, double time, const VtkImage& image) {
  const std::string stem = stem_of(step);
  write_piece(folder() / piece_name(stem, mpi::rank(), ".vti"), time, image, settings_.format);
  if (mpi::is_root()) add_index(time, stem + ".pvti", index_of_pieces(stem, image));
}

void VtkSeries::add_index(double time, const std::string& name, const std::string& xml) {
  write_file(folder() / name, xml);
  list(entry_for(text(std::setprecision(15), time), name));
}

void VtkSeries::inherit(const std::filesystem::path& earlier_prefix, int last_step) {
  if (!mpi::is_root()) return;
  const std::regex entry(R"re(<DataSet timestep="([^"]*)" part="0" file="(.*-(\d{1,20})\.pvt[ui])"/>)re");
  std::ifstream earlier(text(earlier_prefix.string(), '-', name_, ".pvd"));
  std::string entries;
  std::smatch parts;
  for (std::string line; std::getline(earlier, line);) {
    if (!std::regex_match(line, parts, entry) || std::stod(parts[3]) > last_step) continue;
    const std::filesystem::path index = earlier_prefix.parent_path() / unescaped(parts[2]);
    if (!is_there(index)) continue;
    const std::string stem = index.stem();
    link_or_copy(index, folder() / index.filename());
    const auto piece = [&](int rank) { return piece_name(stem, rank, index.extension() == ".pvti" ? ".vti" : ".vtu"); };
    for (int rank = 0; is_there(index.parent_path() / piece(rank)); ++rank)
      link_or_copy(index.parent_path() / piece(rank), folder() / piece(rank));
    entries += entry_for(parts[1], index.filename());
  }
  if (!entries.empty()) list(entries);
}

std::string VtkSeries::entry_for(const std::string& time, const std::string& index_name) const {
  return text("<DataSet timestep=\"", time, R"(" part="0" file=")", escaped(folder().filename() / index_name),
              "\"/>\n");
}

void VtkSeries::list(const std::string& entries) {
  if (!collection_) {
    collection_.emplace(text(prefix_.string(), '-', name_, ".pvd"), file_start("Collection") + "<Collection>\n",
                        "</Collection>\n</VTKFile>\n");
  }
  collection_->append(entries);
}

}  // namespace sluice
