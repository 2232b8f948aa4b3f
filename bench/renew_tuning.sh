#!/usr/bin/env bash
# Measures the tuning entries that the library carries, for the architecture of this machine's GPU.
# Usage: bench/renew_tuning.sh [OPENCL_DEVICE]
set -euo pipefail
cd "$(dirname "$0")/.."
WARPLOOM_CACHE_DIR=$(mktemp -d)
export WARPLOOM_CACHE_DIR
trap 'rm -rf "$WARPLOOM_CACHE_DIR"' EXIT
cp src/tuning/shipped.json "$WARPLOOM_CACHE_DIR/tuning.json"

build/release/warploom tune --force --scope architecture \
  --device "${1:-opencl:0}" --dtype f32,f64 --shape 256,512,1024,2048,4096
cp "$WARPLOOM_CACHE_DIR/tuning.json" src/tuning/shipped.json
