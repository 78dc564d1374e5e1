name: Weekly
on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:
    inputs:
      accept:
        description: Take a slowdown as the new normal
        type: boolean
permissions:
  contents: read
jobs:
  speed:
    strategy:
      fail-fast: false
      matrix:
        # The GPU leg needs a self-hosted runner with the label gpu, and the repository variable HAS_GPU_RUNNER set to true.
        preset: ${{ fromJSON(vars.HAS_GPU_RUNNER == 'true' && '["default", "cuda"]' || '["default"]') }}
    runs-on: ${{ fromJSON(matrix.preset == 'cuda' && '["self-hosted", "gpu"]' || '["ubuntu-24.04"]') }}
    container: ${{ matrix.preset == 'default' && 'debian:12' || '' }}
    timeout-minutes: 240  # a noisy runner needs many rounds
    concurrency: speed-${{ matrix.preset }}
    permissions:
      contents: write
    env:
      SLUICE_PRESET: ${{ matrix.preset }}
      GIT_AUTHOR_NAME: github-actions[bot]
      GIT_AUTHOR_EMAIL: github-actions[bot]@users.noreply.github.com
      GIT_COMMITTER_NAME: github-actions[bot]
      GIT_COMMITTER_EMAIL: github-actions[bot]@users.noreply.github.com
    steps:
      - name: Install git for the checkout
        if: matrix.preset == 'default'
        run: apt-get update && apt-get install -y git ca-certificates && git config --global safe.directory '*'
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - if: matrix.preset == 'cuda'
        run: utilities/test
      - shell: bash
        run: utilities/weekly --push ${{ inputs.accept && '--accept' || '' }} | tee "$GITHUB_STEP_SUMMARY"

  thorough:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 240
    steps:
      - name: Install git for the checkout
        run: apt-get update && apt-get install -y git ca-certificates && git config --global safe.directory '*'
      - uses: actions/checkout@v5
      - run: .ci/weekly
      - run: utilities/wheel

  amd:
    runs-on: ubuntu-24.04
    container: debian:unstable
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - name: Compile all device code for gfx90a
        run: utilities/check_hip_code

  toolchain:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {preset: system, image: "debian:unstable", kokkos: libkokkos-dev}
          - {preset: system, image: "debian:unstable", kokkos: libtrilinos-kokkos-dev}
          - {preset: clang, image: "debian:12", kokkos: libtrilinos-kokkos-dev}
    runs-on: ubuntu-24.04
    container: ${{ matrix.image }}
    timeout-minutes: 90
    env:
      SLUICE_PRESET: ${{ matrix.preset }}
      SLUICE_KOKKOS_PACKAGE: ${{ matrix.kokkos }}
    steps:
      - uses: actions/checkout@v5
      - name: Build and test, with warnings and deprecations as errors
        run: utilities/test
