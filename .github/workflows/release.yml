# A tag such as v1.2.3 becomes a GitHub release. action.yml relies on the names of the archives and of SHA256SUMS.
name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

concurrency:
  group: release-${{ github.ref }}

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      matrix:
        include:
          - {target: x86_64-unknown-linux-musl, runner: ubuntu-24.04}
          - {target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm}
          - {target: x86_64-apple-darwin, runner: macos-15-intel}
          - {target: aarch64-apple-darwin, runner: macos-15}
          - {target: x86_64-pc-windows-msvc, runner: windows-2025}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust and maturin
        run: |
          rustup toolchain install 1.95 --profile minimal --target "$TARGET" --no-self-update
          rustup default 1.95
          pip install --constraint .ci/requirements.txt maturin
      - name: Install musl's C compiler
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - name: Build the wheel
        run: |
          set -- --release --target "$TARGET" --out dist
          if [ "$RUNNER_OS" = Linux ]; then
            # The binary is static, so one wheel serves both glibc and musl.
            CC=musl-gcc maturin build "$@" --compatibility manylinux2014 musllinux_1_2
          else
            maturin build "$@"
          fi
      - name: Try the wheel, and match its version with the tag
        run: |
          pip install --no-index dist/*.whl
          test "$(mqlint --version)" = "mqlint ${GITHUB_REF_NAME#v}"
          mqlint check --fail-on never examples | grep -F poll-budget-exceeded
      - name: Archive the wheel's binary
        run: |
          python -m zipfile --extract dist/*.whl wheel
          cd wheel/*.data/scripts
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "../../../dist/mqlint-$TARGET.zip" mqlint.exe
          else
            chmod +x mqlint
            COPYFILE_DISABLE=1 tar -czf "../../../dist/mqlint-$TARGET.tar.gz" mqlint
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    name: Release
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # to create the release
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum mqlint-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes mqlint-* SHA256SUMS
