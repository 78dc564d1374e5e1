#include "core/shapes/placement_keys.hpp"

#include "core/text.hpp"

namespace sluice {
namespace {

struct Turn {
  double degrees = 0;
  std::optional<Vec3d> axis;
  Vec3d pivot;
};

void declare(input::Keys& keys, Turn& turn) {
  keys.add("DEGREES", turn.degrees, "The angle, by the right hand.").required();
  keys.direction("AXIS", turn.axis, "The direction of the axis.").required();
  keys.add("ABOUT", turn.pivot, "A point on the axis.");
}

}  // namespace

void declare_placement(input::Keys& keys, Placement& placement) {
  input::Keys::describe_inner<Turn>(
      keys.custom("ROTATE", "keys", "Turns the shape.", [&placement](const input::Value& value) {
        Turn turn;
        input::Keys::read_into(turn, value);
        placement.rotation = Rotation::by_degrees(*turn.axis, turn.degrees);
        placement.pivot = turn.pivot;
      }));
  keys.add("TRANSLATE", placement.shift, "Moves the shape, after turning it.");
}

const std::vector<std::string>& face_names() {
  static const std::vector<std::string> names{"x-", "x+", "y-", "y+", "z-", "z+"};
  return names;
}

void declare_open_faces(input::Keys& keys, std::array<bool, 6>& is_open) {
  keys.custom("OPEN", "list of faces", "Faces without a wall, from `x-`, `x+`, `y-`, `y+`, `z-`, `z+`.",
              [&is_open](const input::Value& value) {
                for (const input::Value& word : value.words()) is_open[word.one_of(face_names())] = true;
              });
}

void check_units(const input::Origin& origin, const std::filesystem::path& file, const Vec3d& size, const Vec3d& room) {
  constexpr double plainly_too_large = 3;
  Vec3d counted = size;
  for (int axis = 0; axis < 3; ++axis) counted[axis] = room[axis] == 0 ? 0 : size[axis];
  if (file.empty() || origin.has("SCALE") || norm(counted) <= plainly_too_large * norm(room)) return;
  origin.fail("FILE", text("'", file.string(), "' measures ", size, ", which is ", std::setprecision(3),
                           norm(counted) / norm(room),
                           " times the domain. If it is in millimetres and the case in metres, "
                           "set SCALE: 0.001; if the size is meant, set SCALE: 1"));
}

}  // namespace sluice
