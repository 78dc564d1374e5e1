#include "core/output/image.hpp"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <boost/endian/buffers.hpp>

#include "core/error.hpp"
#include "core/output/file.hpp"
#include "core/output/font.hpp"

namespace sluice {

Image::Image(int width, int height, const Colour& background)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, pixel_of(background)) {}

void Image::paint(int x, int y, const Colour& colour, double opacity) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  Pixel& pixel = pixels_[long{y} * width_ + x];
  pixel =
      pixel_of(opacity * colour + (1 - opacity) / 255 * convert<double>(Vec3<int>{pixel.red, pixel.green, pixel.blue}));
}

void Image::paste(int left, int y, std::span<const Pixel> pixels) {
  std::ranges::copy(pixels, pixels_.begin() + long{y} * width_ + left);
}

void Image::fill(int left, int top, int right, int bottom, const Colour& colour) {
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) paint(x, y, colour);
  }
}

void Image::write(std::string_view words, double x, double baseline, double digit_height, double anchor) {
  constexpr double advance = 5.8, half_pen = 0.4;
  constexpr Colour ink{0.12, 0.12, 0.15};
  const double unit = digit_height / 7, origin_y = baseline + 2 * unit;
  x -= anchor * unit * (advance * static_cast<double>(words.size() - 1) + 4);
  for (const char letter : words) {
    const std::string_view strokes = strokes_of(letter);
    for (int row = static_cast<int>(origin_y - 10 * unit); row < origin_y + unit; ++row) {
      for (int column = static_cast<int>(x - unit); column < x + 5 * unit; ++column) {
        const double distance =
            distance_from_ink(strokes, {(column + 0.5 - x) / unit, (origin_y - row - 0.5) / unit, 0});
        paint(column, row, ink, std::clamp(0.5 + unit * (half_pen - distance), 0.0, 1.0));
      }
    }
    x += advance * unit;
  }
}

namespace {

/// The signature of PNG and the chunk IHDR.
constexpr std::size_t png_header_bytes = 33;

/// The chunk that names the program, by which sluice knows its own pictures.
std::string software_chunk() {
  using namespace std::string_literals;
  const auto big_endian = [](std::size_t number) {
    const boost::endian::big_uint32_buf_t bytes(static_cast<std::uint32_t>(number));
    return std::string(bytes.data(), bytes.data() + sizeof(bytes));
  };
  const std::string type = "tEXt", data = "Software\0sluice"s, checked = type + data;
  return big_endian(data.size()) + checked +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()));
}

}  // namespace

void Image::save_png(const std::filesystem::path& path) const {
  const std::string mark = software_chunk();
  if (is_there(path) && !first_bytes_of(path, png_header_bytes + mark.size()).ends_with(mark))
    throw RunError("'" + path.string() + "' is not a picture of sluice, and stays as it is");
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width_;
  png.height = height_;
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0)
    throw RunError("cannot encode '" + path.string() + "': " + png.message);
  bytes.resize(size);
  write_file_at_once(path, bytes.insert(png_header_bytes, mark));
}

}  // namespace sluice
