#!/usr/bin/env bash
# Usage: scripts/check-package.sh [tarball|git]
# Installs Flotilla in an empty folder, from `npm pack` or from this repository's last commit, and
# uses it there as a stranger would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server"; } || true; rm -rf "$folder"' EXIT

if [ "${1:-tarball}" = git ]; then
  package="git+file://$root"
else
  package="$folder/$(cd "$root" && npm pack --silent --pack-destination "$folder" | tail -n 1)"
fi
cd "$folder"
echo '{ "private": true }' >package.json
npm install --no-audit --no-fund --loglevel=error "$package"
flotilla=node_modules/.bin/flotilla

[ "$($flotilla --version)" = "$(node -p "require('$root/package.json').version")" ]
$flotilla --help | grep verify >/dev/null

touch log
env -u DATABASE_URL PORT=0 RATE_LIMITS=off $flotilla >log &
server=$!
until url=$(grep -o '"url":"[^"]*' log | cut -c8-) && [ -n "$url" ]; do
  kill -0 "$server"
  sleep 0.2
done
script=$(curl -fsS "$url/" | grep -o '/assets/[^"]*\.js')
for path in "$script" /docs /docs/swagger-ui-bundle.js /openapi.json; do
  curl -fsS -o /dev/null "$url$path"
done
python3 "$root/examples/play.py" "$url" battleship
$flotilla verify history.ndjson
$flotilla review history.ndjson | grep -c winChance
node -e 'assert(require("flotilla/review").reviewGame)'
game=$(curl -fsS "$url/v1/games?limit=1" | node -p 'JSON.parse(fs.readFileSync(0)).items[0].id')
curl -fsS -o /dev/null "$url/v1/games/$game/board.png"

# The manual's own examples, type-checked against the installed package. The game runs as both kinds of module.
examples() { awk '/^```ts/ { inside = 1; next } /^```/ { inside = 0 } inside'; }
sed '/^## Loading/,$d' "$root/docs/api/engine.md" | examples | tee game.mts >game.cts
sed -n '/^## Loading/,$p' "$root/docs/api/engine.md" | examples >load.mts
node "$root/node_modules/typescript/bin/tsc" --strict --module nodenext --target es2023 game.mts game.cts load.mts
node game.mjs | grep 'fleet-sunk'
node -e '
  require("./game.cjs");
  const loaded = Object.keys(require.cache).filter((file) => file.includes("node_modules"));
  const others = loaded.filter((file) => !file.includes("flotilla/dist/"));
  if (loaded.length === 0 || others.length > 0) throw new Error(`The engine loaded ${others}`);
'
echo 'The installed package works.'
