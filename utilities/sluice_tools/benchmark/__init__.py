"""utilities/benchmark: what is timed, how, and what counts as a regression."""
