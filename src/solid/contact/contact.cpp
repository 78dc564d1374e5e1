#include "solid/contact/contact.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/setup/contact_walls.hpp"

namespace sluice::solid {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

/// Coulomb's law by a return mapping, in lengths.
struct Touch {
  MortarView mortar;
  const NodalGap* gaps;
  const double* allowances;
  const int* nodes;
  const Vec3d *displacements, *at_start;
  const Vec3d* integrated_at;  ///< null if that is where they are
  const Vec3d* wall_targets;   ///< null if the walls are there
  const Vec3d* slips_before;
  double tangential_share, damping;  ///< the latter is per step
  double firmness;
  Vec3d *stretches, *slips;
  Mat3* slopes;  ///< null in an explicit scheme
  double* pressures;
  int* sunken_node;

  SLUICE_INLINE Vec3d relative_move(int node, const Vec3d* from, const Vec3d* to, int first_node = 0) const {
    Vec3d sum;
    mortar.for_each_term(node, [&](int other, double weight) {
      if (other >= first_node) sum += weight * (to[other] - from[other]);
    });
    return 1 / gaps[node].stiffness * sum;
  }

  SLUICE_INLINE void operator()(int node) const {
    const int local = nodes[node];
    const Vec3d last_slip = slips[local];
    stretches[node] = slips[local] = {};
    pressures[local] = 0;
    if (slopes != nullptr) slopes[node] = {};
    const NodalGap own = gaps[node];
    if (own.stiffness == 0) return;
    double gap = own.gap + allowances[node];
    if (integrated_at != nullptr) gap += dot(own.normal, relative_move(node, integrated_at, displacements));
    if (gap > 1e-9 * own.depth) return;  // surfaces that just touch are stiff
    if (gap < -0.8 * own.depth) raise_to(sunken_node, node + 1);
    const Vec3d move = relative_move(node, at_start, displacements);
    const double pressed = std::fmax(-gap - damping * dot(own.normal, move), 0.0);
    pressures[local] = own.per_area * pressed;
    const Mat3 along_normal = outer(own.normal, own.normal), in_plane = Mat3::identity() - along_normal;
    Vec3d stretch = -pressed * own.normal;
    Mat3 slope = along_normal;
    if (own.friction + own.most_slip > 0) {
      const Vec3d trial = in_plane * (slips_before[local] + move);
      const double limit = (own.friction * pressed + own.most_slip) / tangential_share, length = norm(trial);
      const double kept = length > limit ? limit / length : 1;
      slips[local] = kept * trial;
      stretch += tangential_share * kept * trial;
      // A slip that turns back from one iteration to the next has jumped over the state in which it sticks.
      if (length <= limit + 1e-12 * own.depth || dot(trial, last_slip) < 0) {
        slope = slope + tangential_share * in_plane;
      } else {
        const Vec3d direction = 1 / length * trial;
        slope = slope + tangential_share * kept * (in_plane - outer(direction, direction)) -
                own.friction * outer(direction, own.normal);
      }
    }
    if (wall_targets != nullptr)
      stretch += slope * relative_move(node, displacements, wall_targets, mortar.surface.facets_of_nodes.row_count);
    stretches[node] = firmness * stretch;
    if (slopes != nullptr) slopes[node] = firmness * slope;
  }
};

struct Tie {
  MortarView mortar;
  const NodalGap* gaps;
  const Vec3d* displacements;
  Vec3d* stretches;
  Mat3* slopes;

  SLUICE_INLINE void operator()(int node) const {
    if (gaps[node].stiffness == 0) return;
    Vec3d sum;
    mortar.for_each_term(
        node, [&](int other, double weight) { sum += weight * (displacements[other] - displacements[node]); });
    stretches[node] = 1 / gaps[node].stiffness * sum;
    slopes[node] = Mat3::identity();
  }
};

void blend(IndexRange nodes, const Vec3d* from, const Vec3d* to, double share, Vec3d* result) {
  for_each(
      "solid::contact::blend", nodes,
      KOKKOS_LAMBDA(int k) { result[k] = share == 1 ? to[k] : from[k] + share * (to[k] - from[k]); });
}

void displace(const WallMotion& motion, IndexRange nodes, const Vec3d* at_rest, Vec3d* displacements) {
  for_each(
      "solid::contact::walls", nodes, KOKKOS_LAMBDA(int k) { displacements[k] = motion.displacement(at_rest[k]); });
}

void clear_at(const DualArray<int>& nodes, Vectors& vectors) {
  const int* node = nodes.read(device);
  Vec3d* vector = vectors.write(device);
  for_each("solid::contact::clear", nodes.indices(), KOKKOS_LAMBDA(int k) { vector[node[k]] = {}; });
}

void subtract_at(const DualArray<int>& nodes, const Vectors& forces, Vectors& residual) {
  const int* node = nodes.read(device);
  const Vec3d* force = forces.read(device);
  Vec3d* sum = residual.write(device);
  for_each("solid::contact::subtract", nodes.indices(), KOKKOS_LAMBDA(int k) { sum[node[k]] += -1 * force[node[k]]; });
}

/// The share of the deepest in its upper bits, and its node in the lower.
std::int64_t rank_depths(const DualArray<NodalGap>& gaps, const DualArray<double>& allowances) {
  const NodalGap* gap = gaps.read(device);
  const double* allowance = allowances.read(device);
  return find_largest<1, std::int64_t>(
      "solid::contact::deepest", gaps.indices(), KOKKOS_LAMBDA(int k, std::int64_t* deepest) {
        const double share = gap[k].stiffness > 0 ? std::fmax(-(gap[k].gap + allowance[k]) / gap[k].depth, 0.0) : 0;
        const std::int64_t code = (static_cast<std::int64_t>(1e6 * share) << 32) + k;
        if (code > *deepest) *deepest = code;
      })[0];
}

std::vector<int> places_of(const ContactSurface& outline, const ListedMesh& mesh, const Partition& partition) {
  std::vector<int> places;
  for (const int number : outline.node_numbers) places.push_back(partition.local(mesh.nodes.find(number)));
  return places;
}

}  // namespace detail

using detail::device;

Contact::Contact(const Model& model, const Partition& partition)
    : forces("solid::contact::forces", partition.count()),
      pressures("solid::contact::pressures", partition.count()),
      slips("solid::contact::slips", partition.count()),
      settings_(model.input.contact),
      functions_(model.functions),
      is_explicit_(model.input.dynamic.is_explicit()),
      surface_(*model.contact, detail::places_of(*model.contact, model.mesh.listed, partition)),
      size_(model.contact->usual(&ContactFacet::size)),
      stride_(0.25 * std::max(model.contact->usual(&ContactFacet::thickness), 0.1 * size_)),
      slips_before_("solid::contact::slips", partition.count()),
      at_start_("solid::contact::at_start", surface_.displacements.size()),
      wall_targets_("solid::contact::wall_targets", at_start_.size()),
      allowances_("solid::contact::allowances", surface_.nodes().size()) {
  moves_walls_ =
      std::ranges::any_of(model.contact->walls, [](const auto& wall) { return wall.settings->motion.has_value(); });
  mortars_.reserve(2);
  if (settings_.touches()) mortars_.emplace_back(surface_, false, !is_explicit_);
  if (!settings_.ties.empty()) mortars_.emplace_back(surface_, true, true);
  aim_walls(model.input.dynamic.start_time);
  move_walls(1);
  surface_.place(nullptr);
  for (Mortar& mortar : mortars_) mortar.integrate();
  if (!settings_.ties.empty()) check_ties();
  if (!settings_.touches()) return;
  if (const auto crossing = find_crossing())
    throw InputError(
        model.mesh.listed.elements_section,
        *crossing +
            " at the start; move them apart, or set SURFACES: Named in CONTACT DYNAMIC if they are not to touch");
  const Place& place = model.mesh.listed.elements_section;
  settings_.presses_overlaps ? check_press_fit(place) : mend_overlaps(place);
}

/// The facets of two curved surfaces that are meant to touch cut into each other a little.
void Contact::mend_overlaps(const Place& place) {
  constexpr double most_mended = 0.1;
  if (const auto [share, node] = find_deepest(); share > most_mended) {
    const double depth = -mortars_.front().gaps.read()[node].gap;
    throw InputError(place, text("surfaces overlap by ", std::setprecision(3), depth, " at ", describe_node(node),
                                 "; move them apart, or set OVERLAP: Press in CONTACT DYNAMIC for a press fit"));
  }
  std::vector<double> allowances;
  for (const NodalGap& own : std::span(mortars_.front().gaps.read(), allowances_.size())) {
    allowances.push_back(own.stiffness > 0 ? std::max(-own.gap, 0.0) : 0);
    largest_overlap_ = std::max(largest_overlap_, allowances.back());
  }
  upload(allowances_, allowances);
}

/// An interference varies smoothly. What a node's overlap differs from its neighbours' is the error of the facets.
void Contact::check_press_fit(const Place& place) {
  constexpr double most_roughness = 0.05;
  const std::span gaps(mortars_.front().gaps.read(), allowances_.size());
  const ContactSurface& outline = surface_.outline();
  std::vector<double> steps(gaps.size()), counts(gaps.size());
  for (const ContactFacet& facet : std::span(outline.facets).first(outline.solid_facet_count())) {
    for (int k = 0; k < facet.corner_count; ++k) {
      const int node = facet.corner(k), next = facet.corner((k + 1) % facet.corner_count);
      if (gaps[node].stiffness == 0 || gaps[next].stiffness == 0) continue;
      steps[node] += gaps[next].gap - gaps[node].gap;
      steps[next] += gaps[node].gap - gaps[next].gap;
      ++counts[node];
      ++counts[next];
    }
  }
  double squares = 0, squared_errors = 0;
  for (std::size_t node = 0; node < gaps.size(); ++node) {
    if (counts[node] == 0 || gaps[node].gap >= 0) continue;
    largest_overlap_ = std::max(largest_overlap_, -gaps[node].gap);
    squares += std::pow(gaps[node].gap, 2);
    squared_errors += std::pow(steps[node] / counts[node], 2);
  }
  if (largest_overlap_ > 1e-9 * size_ && squared_errors > most_roughness * most_roughness * squares)
    throw InputError(place,
                     text("the facets are too coarse for this press fit: its overlap of up to ", std::setprecision(3),
                          largest_overlap_, " scatters by ", std::round(100 * std::sqrt(squared_errors / squares)),
                          " % from node to node; make the mesh of second order (gmsh -order 2), or finer"));
}

void Contact::check_ties() const {
  const std::span gaps(mortars_.back().gaps.read(), allowances_.size());
  const ContactSurface& outline = surface_.outline();
  for (const auto& [side, groups] : outline.slaves_of_ties) {
    const auto is_held = [&, &own = groups](const ContactFacet& facet) {
      return own.contains(facet.group) && gaps[facet.corner(0)].stiffness > 0;
    };
    if (std::ranges::none_of(outline.facets, is_held))
      throw InputError(side->origin.section,
                       "this side meets no face of its Master within half the size of its own faces");
  }
}

std::string Contact::summary() const {
  const ContactSurface& outline = surface_.outline();
  double least = HUGE_VAL, most = 0;
  for (const auto* rules : {&outline.touching, &outline.tied}) {
    for (const ContactRule& rule : *rules) {
      if (rule.share == 0) continue;
      least = std::min(least, rule.stiffness);
      most = std::max(most, rule.stiffness);
    }
  }
  return text(std::setprecision(3), outline.facets.size(), " facets, with a stiffness of ", std::min(least, most),
              least < most ? text(std::setprecision(3), " to ", most) : "",
              largest_overlap_ > 1e-9 * size_
                  ? text(std::setprecision(3), "; overlaps of up to ", largest_overlap_,
                         settings_.presses_overlaps ? " are pressed out"
                                                    : " at the start exert no force, unless OVERLAP is Press")
                  : "");
}

void Contact::aim_walls(double time) {
  for (const auto& [wall, nodes] : surface_.outline().walls) {
    if (wall->motion)
      detail::displace(motion_at(*wall->motion, functions_, time, device), nodes, surface_.at_rest().read(device),
                       wall_targets_.write(device));
  }
}

void Contact::move_walls(double progress) {
  progress_ = progress;
  if (!moves_walls_) return;
  detail::blend({surface_.nodes().indices().end, at_start_.indices().end}, at_start_.read(device),
                wall_targets_.read(device), progress, surface_.displacements.write(device));
}

void Contact::start(double time, const Vectors& displacements) {
  aim_walls(time);
  move_walls(1);
  surface_.place(&displacements);
  copy_on_device(at_start_, surface_.displacements);
  copy_on_device(slips_before_, slips);
  is_integrated_ = false;
}

void Contact::begin_step(double end) {
  is_explicit_ ? std::swap(slips_before_, slips) : copy_on_device(slips_before_, slips);
  copy_on_device(at_start_, surface_.displacements);
  aim_walls(end);
  move_walls(is_explicit_ || !moves_walls_ ? 1 : 0);
  is_integrated_ = false;
}

void Contact::take_back() {
  copy_on_device(slips, slips_before_);
  copy_on_device(surface_.displacements, at_start_);
  surface_.place(nullptr);
}

void Contact::subtract(const Vectors& displacements, double time_step, Vectors& residual) {
  // The tangent leaves out how the overlaps change. They are kept for the last iterations, so that it is exact there.
  constexpr double negligible_move = 1e-3;
  const TimedRegion timer("solid::contact");
  surface_.place(&displacements);
  detail::clear_at(surface_.nodes(), forces);
  const Vec3d* now = surface_.displacements.read(device);
  for (Mortar& mortar : mortars_) {
    if (mortar.is_tie()) {
      for_each("solid::contact::tie", mortar.gaps.indices(),
               detail::Tie{mortar.view(), mortar.gaps.read(device), now, mortar.stretches.write(device),
                           mortar.slopes.write(device)});
    } else {
      const bool is_kept =
          !is_explicit_ && is_integrated_ && surface_.moved_since(integrated_at_) < negligible_move * size_;
      if (!is_kept) mortar.integrate();
      if (!is_kept && !is_explicit_) copy_on_device(integrated_at_, surface_.displacements);
      is_integrated_ = true;
      for_each("solid::contact::touch", mortar.gaps.indices(),
               detail::Touch{mortar.view(), mortar.gaps.read(device), allowances_.read(device),
                             surface_.nodes().read(device), now, at_start_.read(device),
                             is_kept ? integrated_at_.read(device) : nullptr,
                             progress_ < 1 ? wall_targets_.read(device) : nullptr, slips_before_.read(device),
                             surface_.outline().tangential_share, surface_.outline().damping_time / time_step, firmness,
                             mortar.stretches.write(device), slips.write(device),
                             is_explicit_ ? nullptr : mortar.slopes.write(device), pressures.write(device),
                             sunken_node_.pointer()});
    }
    mortar.add_forces(forces);
  }
  detail::subtract_at(surface_.nodes(), forces, residual);
}

double Contact::approach(const Vectors& displacements, const Vectors& move, bool may_stop_short) {
  constexpr int most_strides = 256;
  constexpr double deep = 0.15;
  if (!settings_.touches()) return 1;
  const TimedRegion timer("solid::contact");
  const double first_progress = progress_;
  Vectors trial("solid::contact::trial", displacements.size()), before("solid::contact::trial");
  const auto go_to = [&](double share) {
    set_sum(trial, {{1, displacements}, {share, move}});
    move_walls(share == 1 ? 1 : first_progress + share * (1 - first_progress));
    surface_.place(&trial);
  };
  go_to(0);
  copy_on_device(before, surface_.displacements);
  go_to(1);
  const double needed = std::ceil(surface_.moved_since(before) / stride_);
  if (needed <= 1 || !std::isfinite(needed)) return 1;

  is_integrated_ = false;
  const double allowed = std::max(deep, 1.5 * find_deepest().first);
  const double strides = may_stop_short ? needed : std::min<double>(needed, most_strides);
  for (int k = 1;; ++k) {
    go_to(k / strides);
    if (k >= strides || k == most_strides) return k / strides;
    mortars_.front().integrate();
    if (find_deepest().first > allowed) return k / strides;
  }
}

std::pair<double, int> Contact::find_deepest() const {
  const std::int64_t code = detail::rank_depths(mortars_.front().gaps, allowances_);
  return {1e-6 * static_cast<double>(code >> 32), static_cast<int>(code & INT_MAX)};
}

std::string Contact::describe_node(int node) const {
  return text("node ", surface_.outline().node_numbers[node], ' ', surface_.outline().positions[node]);
}

std::optional<std::string> Contact::take_fault() {
  const int node = sunken_node_.get() - 1;
  if (node < 0) return std::nullopt;
  sunken_node_.set(0);
  return text(
      describe_node(node),
      " is about to pass through the surface that it touches, since the contact is too soft for its load or speed");
}

std::optional<std::string> Contact::find_crossing() {
  if (!settings_.is_everywhere) return std::nullopt;
  const auto pair = surface_.find_crossing();
  if (!pair) return std::nullopt;
  return text("the surface of ", describe(surface_.outline(), pair->first), " has passed through that of ",
              describe(surface_.outline(), pair->second));
}

}  // namespace sluice::solid
