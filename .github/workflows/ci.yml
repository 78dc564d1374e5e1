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
      - uses: actions/checkout@v4
      - run: .ci/run
