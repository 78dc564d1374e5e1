name: CI
on:
  push:
    branches-ignore: ["benchmarks-*"]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git for the checkout
        run: apt-get update && apt-get install -y git ca-certificates && git config --global safe.directory '*'
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # The code is compiled for the runner's own processor, which ccache does not know.
      - id: processor
        run: echo "key=$(grep -m 1 ^flags /proc/cpuinfo | sha256sum | cut -c 1-16)" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/pip
            build/kokkos
          key: ci-${{ steps.processor.outputs.key }}-${{ hashFiles('cmake/build_kokkos') }}-${{ github.sha }}
          restore-keys: ci-${{ steps.processor.outputs.key }}-${{ hashFiles('cmake/build_kokkos') }}-
      - run: .ci/run
        env:
          SLUICE_BASE: ${{ github.event.pull_request.base.sha || github.event.before }}

  # The image of the first job has no nvcc, so .ci/run skips the device code there.
  device-code:
    runs-on: ubuntu-24.04
    container: nvidia/cuda:13.0.0-devel-ubuntu24.04
    timeout-minutes: 60
    steps:
      - name: Install git for the checkout
        run: apt-get update && apt-get install -y git ca-certificates && git config --global safe.directory '*'
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: utilities/check_device_code
        env:
          SLUICE_BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
