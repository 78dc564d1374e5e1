#include "core/output/font.hpp"

#include <algorithm>
#include <map>

#include "core/geometry/triangle.hpp"

namespace sluice {

/// Each pair of digits is a point, and a blank lifts the pen.
std::string_view strokes_of(char letter) {
  static const std::map<char, std::string_view> glyphs{
      {'0', "193948433212030819"},
      {'1', "182922 1232"},
      {'2', "0819394847030242"},
      {'3', "08193948473626 364543321203"},
      {'4', "32390444"},
      {'5', "490906364543321203"},
      {'6', "39190803123243453606"},
      {'7', "094912"},
      {'8', "16070819394847361605031232434536"},
      {'9', "12324348391908061545"},
      {'a', "17374642 451504031242"},
      {'b', "0902324346371706"},
      {'c', "471706031242"},
      {'d', "49421203061747"},
      {'e', "044446371706031242"},
      {'f', "12182939 0737"},
      {'g', "421203061747413010"},
      {'h', "0902 0617374642"},
      {'i', "172722 1232 2929"},
      {'j', "2737312010 3939"},
      {'k', "0902 3704 1542"},
      {'l', "19292332"},
      {'m', "0207 06172622 26374642"},
      {'n', "0207 0617374642"},
      {'o', "173746433212030617"},
      {'p', "00073746433202"},
      {'q', "40471706031242"},
      {'r', "0207 052747"},
      {'s', "471706153544433202"},
      {'t', "19132232 0737"},
      {'u', "0703123243 4742"},
      {'v', "072247"},
      {'w', "0712253247"},
      {'x', "0742 0247"},
      {'y', "0722 471000"},
      {'z', "07470242"},
      {'.', "2222"},
      {'-', "1535"},
      {'+', "0545 2327"},
      {'=', "0444 0646"},
      {'_', "0141"},
  };
  const auto glyph = glyphs.find(letter);
  return glyph != glyphs.end() ? glyph->second : "";
}

double distance_from_ink(std::string_view strokes, const Vec3d& place) {
  double nearest = Box::far;
  const auto point_at = [&](std::size_t k) {
    return convert<double>(Vec3<int>{strokes[k] - '0', strokes[k + 1] - '0', 0});
  };
  for (std::size_t k = 0; k + 3 < strokes.size(); k += 2) {
    if (strokes[k + 2] == ' ') {
      ++k;
    } else {
      nearest = std::min(nearest, norm(place - closest_on_segment(place, point_at(k), point_at(k + 2))));
    }
  }
  return nearest;
}

}  // namespace sluice
