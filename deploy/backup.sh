#!/bin/sh
# Backs up the running Docker Compose installation into a folder, and keeps 30 days of backups there.
set -eu

folder=${1:?Name a folder for the backups, such as ~/flotilla-backups}
umask 077
mkdir -p "$folder"
folder=$(cd "$folder" && pwd -P)
file=$folder/flotilla-$(date -u +%Y-%m-%d-%H%M%S).ndjson.gz
cd "$(dirname "$0")/.."

# A backup that fails gets no name, and so never takes the place of a good one.
trap 'rm -f "$file.partial"' EXIT
docker compose exec -T server node dist/cli/main.js backup - >"$file.partial"
mv "$file.partial" "$file"
find "$folder" -maxdepth 1 -name 'flotilla-*.ndjson.gz' -mtime +29 -delete
echo "Saved $file"
