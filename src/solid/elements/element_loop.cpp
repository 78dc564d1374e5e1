#include "solid/elements/element.hpp"

namespace sluice::solid {
namespace detail {

template <class AnyLaw, int fixed_nodes, bool is_full>
struct ElementKernel {
  ElementJob job;
  AnyLaw law;

  SLUICE_INLINE void operator()(int thread) const {
    const Team team = is_full ? Team() : Team(thread, job.team_size);
    const int k = thread / team.size();
    Element<AnyLaw, fixed_nodes, is_full>(job, law, job.order != nullptr ? job.order[k] : k).evaluate(team);
  }
};

}  // namespace detail

void run_element_loop(const ElementJob& job, const Law& law, IndexRange range) {
  if (job.formulation.is_mixed()) return run_mixed_loop(job, law, range);
  const bool is_full = job.matrix.values != nullptr || job.point_tangents.values != nullptr || job.results != nullptr ||
                       job.temperatures != nullptr;
  const IndexRange threads{range.begin * job.team_size, range.end * job.team_size};
  std::visit(
      [&]<class AnyLaw>(const AnyLaw& own) {
        constexpr int usual_nodes = std::is_same_v<AnyLaw, NeoHookeMembrane> ? 4 : 8;
        if (is_full) {
          for_each("solid::elements::full", range, detail::ElementKernel<AnyLaw, 0, true>{job, own});
        } else if (job.shapes.node_count == usual_nodes) {
          for_each("solid::elements::forces", threads, detail::ElementKernel<AnyLaw, usual_nodes, false>{job, own});
        } else if constexpr (usual_nodes == 8) {
          for_each("solid::elements::forces", threads, detail::ElementKernel<AnyLaw, 0, false>{job, own});
        }
      },
      law);
}

}  // namespace sluice::solid
