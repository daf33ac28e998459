#!/usr/bin/env bash
# verify-steps.sh FILE FOLDER: each case of FILE propagates with valid, fully reported steps.
set -euo pipefail
rm -rf "$2"
mkdir -p "$2"
csplit --quiet --prefix "$2/case" "$1" '/^\/\/ -----$/' '{*}'
for case in "$2"/case*; do
  PASSWALK_VERIFY_STEPS=1 passwalk trace "$case" --pass-pipeline propagate --json >"$case.json"
done
