#include "solid/elements/mixed_element.hpp"

namespace sluice::solid {
namespace detail {

template <class AnyLaw>
struct MixedKernel {
  ElementJob job;
  AnyLaw law;

  SLUICE_INLINE void operator()(int k) const {
    MixedElement<AnyLaw>(job, law, job.order != nullptr ? job.order[k] : k).evaluate();
  }
};

}  // namespace detail

void run_mixed_loop(const ElementJob& job, const Law& law, IndexRange range) {
  std::visit(
      [&]<class AnyLaw>(const AnyLaw& own) {
        if constexpr (!std::is_same_v<AnyLaw, NeoHookeMembrane>)
          for_each("solid::elements::mixed", range, detail::MixedKernel<AnyLaw>{job, own});
      },
      law);
}

}  // namespace sluice::solid
