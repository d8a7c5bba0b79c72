#!/usr/bin/env bash
# Generates clients from openapi.json with two generators, compiles them strictly, and plays through
# each against the built server. The generators are installed apart, in test/clients.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server"; } || true; rm -rf "$folder"' EXIT

touch "$folder/log"
env -u DATABASE_URL DATA_DIR="$folder/data" PORT=0 RATE_LIMITS=off \
  node "$root/dist/cli/main.js" >"$folder/log" &
server=$!

cd "$root/test/clients"
npm ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error
npm run --silent build

until url=$(grep -o '"url":"[^"]*' "$folder/log" | cut -c8-) && [ -n "$url" ]; do
  kill -0 "$server"
  sleep 0.2
done
node dist/hey-api.js "$url"
node dist/openapi-fetch.js "$url"
