name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Check
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The tests clone this checkout, as pre-commit does.
          fetch-depth: 0
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - name: Install micromamba, with which .ci/run gets its other tools
        run: |
          "$CONDA/bin/conda" create --yes --quiet --prefix "$RUNNER_TEMP/conda" \
            --override-channels --channel conda-forge micromamba
          sudo ln -s "$RUNNER_TEMP/conda/bin/micromamba" /usr/local/bin/micromamba
      - run: .ci/run
