#!/usr/bin/env bash
# Provides the Action's mqlint.
#   find   Outputs `binary`: the installed one, or the release's. Failing both, it is the path that
#          `build` will fill, and `cache-key` is output too.
#   build  Builds the Action's own source.
set -euo pipefail
source_root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=action/runner.sh
. "$source_root/action/runner.sh"

home=${RUNNER_TEMP//\\//}/mqlint
program=mqlint
[[ $RUNNER_OS != Windows ]] || program=mqlint.exe

if command -v sha256sum >/dev/null; then sha256=(sha256sum); else sha256=(shasum -a 256); fi
digest() { "${sha256[@]}" | cut -d ' ' -f 1; }

release_asset() {
    case $RUNNER_OS-$RUNNER_ARCH in
        Linux-X64) echo mqlint-x86_64-unknown-linux-musl.tar.gz ;;
        Linux-ARM64) echo mqlint-aarch64-unknown-linux-musl.tar.gz ;;
        macOS-X64) echo mqlint-x86_64-apple-darwin.tar.gz ;;
        macOS-ARM64) echo mqlint-aarch64-apple-darwin.tar.gz ;;
        Windows-X64) echo mqlint-x86_64-pc-windows-msvc.zip ;;
    esac
}

release_file() {
    curl --fail --silent --location --retry 3 --connect-timeout 30 \
        "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$1"
}

# Prints nothing unless the Action's ref has a release with this asset.
published_checksum() {
    [[ $1 && $ACTION_REPOSITORY && $ACTION_REF =~ ^v[0-9A-Za-z.+-]+$ ]] || return 0
    { release_file SHA256SUMS || true; } | tr -d '\r' | awk -v name="$1" '$2 == name || $2 == "*" name { print $1 }'
}

download() {
    local asset=$1 checksum=$2
    mkdir -p "$home/release"
    cd "$home/release"
    release_file "$asset" >archive || fail "The release lists $asset, but it could not be downloaded."
    [[ $(digest <archive) == "$checksum" ]] || fail "$asset does not match its checksum in SHA256SUMS."
    case $asset in
        *.zip) unzip -oq archive ;;
        *) tar -xzf archive ;;
    esac
    [[ -f $program ]] || fail "$asset does not hold $program."
    output binary "$home/release/$program"
}

# The runner gets the Action without its history, and a branch moves, so only the content can name a build.
source_digest() {
    cd "$source_root"
    find Cargo.toml Cargo.lock build knowledge src -type f -exec "${sha256[@]}" {} + | LC_ALL=C sort | digest
}

find_binary() {
    if [[ $INPUT_BINARY ]]; then
        if [[ $INPUT_BINARY == *[[:cntrl:]]* ]] || ! type -P -- "$INPUT_BINARY" >/dev/null; then
            fail "The input 'binary' names no program."
        fi
        output binary "$INPUT_BINARY"
        return
    fi
    local asset checksum
    asset=$(release_asset)
    checksum=$(published_checksum "$asset")
    if [[ $checksum ]]; then
        download "$asset" "$checksum"
    else
        echo "Found no release binary for this ref and runner, so mqlint is built from source."
        output binary "$home/bin/$program"
        output cache-key "mqlint-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-own}-$(source_digest)"
    fi
}

build() {
    command -v cargo >/dev/null || fail "Building mqlint needs Rust. Install it, use a release's tag, or set 'binary'."
    # Away from the workspace, whose rust-toolchain.toml and .cargo would govern the build.
    cd "$source_root"
    cargo install --locked --force --path . --root "$home" --target-dir "$home/target"
}

case $1 in
    find) find_binary ;;
    build) build ;;
esac
