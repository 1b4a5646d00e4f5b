#!/usr/bin/env bash
# The Action's last step: annotations, the step summary, counts, and SARIF if asked for. Exits as mqlint does.
set -euo pipefail
# shellcheck source=action/runner.sh
. "$(dirname "$0")/runner.sh"
# shellcheck source=action/base.sh
. "$(dirname "$0")/base.sh"
export -n FETCH_TOKEN

[[ $INPUT_FAIL_ON =~ ^(error|warning|note|never)$ ]] || fail "The input 'fail-on' must be error, warning, note or never."
[[ $INPUT_ONLY_NEW =~ ^(true|false)$ ]] || fail "The input 'only-new' must be true or false."

paths=()
while read -r path; do
    [[ -z $path ]] || paths+=("$path")
done <<<"${INPUT_PATHS//$'\r'/}"

check() { "$MQLINT" check ${INPUT_CONFIG:+"--config=$INPUT_CONFIG"} "$@" -- "${paths[@]:-.}" </dev/null; }

base=
if [[ $INPUT_ONLY_NEW == true ]] && ! base=$(base_commit); then
    echo "::warning title=mqlint::Found no earlier commit to compare with, so every finding is reported."
fi

status=0
annotations=$(check --format=github "--fail-on=$INPUT_FAIL_ON" ${base:+"--since=$base"}) || status=$?
[[ -z $annotations ]] || printf '%s\n' "$annotations"
((status <= 1)) || fail "mqlint could not do its job. The step's log says why."

count() { grep -c "^::$1 " <<<"$annotations" || true; }
output errors "$(count error)"
output warnings "$(count warning)"
output notes "$(count notice)"

check --format=markdown --fail-on=never ${base:+"--since=$base"} >>"$GITHUB_STEP_SUMMARY"

# Code scanning closes each alert that an upload lacks, so this holds the old findings too.
if [[ $INPUT_SARIF_FILE ]]; then
    [[ ! -L $INPUT_SARIF_FILE ]] || fail "The input 'sarif-file' names a symbolic link, which a change could aim anywhere."
    { mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")" && true >"$INPUT_SARIF_FILE"; } 2>/dev/null ||
        fail "The input 'sarif-file' names a file that cannot be written."
    check --format=sarif --fail-on=never >"$INPUT_SARIF_FILE"
fi
exit "$status"
