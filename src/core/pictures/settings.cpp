#include "core/pictures/settings.hpp"

#include "core/input/region_keys.hpp"

namespace sluice {

void declare(input::Keys& keys, PictureSettings& picture) {
  declare_series(keys, picture, 0);
  keys.custom("FIELD", "field",
              "What gives the colour, such as `pressure`, `speed`, or `dispz` of a solid. Default: the phase, and for "
              "a solid its stress.",
              [&picture](const input::Value& value) { picture.field = value; });
  keys.add("RANGE", picture.range, "The values at the ends of the colour bar. Default: those of each frame.").type =
      "2 reals";
  keys.add("STRESS_RANGE", picture.stress_range, "The same for the von Mises stress of a solid that lacks the `FIELD`.")
      .type = "2 reals";
  keys.add("MAGNIFY", picture.magnification, "Factor on the displacements of a solid.").at_least(0);
  keys.choice("SURFACE", picture.is_smooth, {{"Particles", false}, {"Smooth", true}}, "How a fluid is drawn.");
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
  keys.custom("HIDE", "list of phases", "Leaves these out, such as the gas around a drop, or `solid`.",
              [&picture](const input::Value& value) {
                picture.hidden = value.words();
                picture.hides_solid =
                    std::erase_if(picture.hidden, [](const input::Value& word) { return word.is("solid"); }) > 0;
              });
  keys.then([&picture] {
    const input::Origin& origin = picture.origin;
    for (const auto& [key, range] : {std::pair("RANGE", picture.range), {"STRESS_RANGE", picture.stress_range}}) {
      if (origin.has(key) && (range.size() != 2 || !std::isnormal(std::max(range[1] - range[0], 0.0))))
        origin.fail(key, "expected two numbers, the lower first");
    }
    if (origin.has("RANGE") && !picture.field)
      origin.fail("RANGE", "needs a FIELD; that of a solid's stress is STRESS_RANGE");
    if (picture.view && picture.up && norm(cross(*picture.view, *picture.up)) < 1e-6)
      origin.fail("UP", "lies along VIEW");
  });
}

}  // namespace sluice
