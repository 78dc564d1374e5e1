"""Chooses the cases of the physical laws: all pairs of features, or a seeded sample of them."""
import itertools
import os
import random

import pytest


def pairwise(features, is_supported=lambda case: True):
    """A few supported cases in which every two values that can meet at all do meet."""
    cases = [dict(zip(features, values)) for values in itertools.product(*features.values())]
    cases = [case for case in cases if is_supported(case)]
    random.Random(1).shuffle(cases)
    pairs = [set(itertools.combinations(map(repr, case.items()), min(2, len(features)))) for case in cases]
    missing, chosen = set().union(*pairs), []
    while missing:
        best = max(range(len(cases)), key=lambda k: len(pairs[k] & missing))
        missing -= pairs[best]
        chosen.append(cases[best])
    return chosen


def sampled(cases, count):
    """Parameters for pytest: `count` of the cases, or all of them if SLUICE_ALL_LAWS is set."""
    if not os.environ.get("SLUICE_ALL_LAWS"):
        cases = random.Random(2).sample(cases, min(count, len(cases)))
    return [pytest.param(case, id="-".join(map(str, case.values()))) for case in cases]
