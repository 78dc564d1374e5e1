#include "core/pictures/settings.hpp"

#include "core/input/region_keys.hpp"

namespace sluice {

void declare(input::Keys& keys, PictureSettings& picture) {
  declare_series(keys, picture, 0);
  keys.custom("FIELD", "field",
              "What gives the colour, such as `pressure`, `speed` or `velocity_x`. Default: the phase.",
              [&picture](const input::Value& value) { picture.field = value; });
  keys.add("RANGE", picture.range, "The values at the ends of the colour bar. Default: those of each frame.").type =
      "2 reals";
  declare_region(keys, picture.region, picture.origin);
  keys.direction("VIEW", picture.view,
                 "The direction from the scene to the eye. Default: across a 2D flow, obliquely in 3D.");
  keys.direction("UP", picture.up, "The direction that points up. Default: in 3D, the axis nearest to minus gravity.");
  keys.add("SIZE", picture.size, "The longer side of the scene, in pixels.").at_least(64).at_most(4096);
  keys.choice(
      "WALLS", picture.walls,
      {{"Automatic", WallStyle::Automatic},
       {"Solid", WallStyle::Solid},
       {"Behind", WallStyle::Behind},
       {"Hidden", WallStyle::Hidden}},
      "`Behind` draws walls as a backdrop. `Automatic` does that with tanks and vessels, and draws obstacles solid.");
  keys.custom("HIDE", "list of phases", "Leaves these out, such as the gas around a drop.",
              [&picture](const input::Value& value) { picture.hidden = value.words(); });
  keys.then([&picture] {
    const input::Origin& origin = picture.origin;
    if (origin.has("RANGE") &&
        (picture.range.size() != 2 || !std::isnormal(std::max(picture.range[1] - picture.range[0], 0.0))))
      origin.fail("RANGE", "expected two numbers, the lower first");
    if (origin.has("RANGE") && !picture.field) origin.fail("RANGE", "needs a FIELD");
    if (picture.view && picture.up && norm(cross(*picture.view, *picture.up)) < 1e-6)
      origin.fail("UP", "lies along VIEW");
  });
}

}  // namespace sluice
