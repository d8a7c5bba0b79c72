#!/usr/bin/env bash
# Usage: [FAILOVERS=20] [FAULT_SEED=flotilla] scripts/failovers.sh
# Runs deploy/patroni on loopback, and fails its primary again and again while games are played.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in patroni etcd; do
  if ! command -v "$program" >/dev/null; then
    echo "$program is missing. On Debian: apt-get install postgresql patroni etcd-server" >&2
    exit 1
  fi
done

npm run -s build
# The throwaway server goes unused, but the script finds PostgreSQL's programs.
exec scripts/with-postgres.sh node scripts/test.js --project patroni
