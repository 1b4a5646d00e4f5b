#!/usr/bin/env bash
# Talks to the runner. No message quotes an input, since the runner obeys commands that it finds in the log.

fail() {
    echo "::error title=mqlint::$1"
    exit 2
}

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }
