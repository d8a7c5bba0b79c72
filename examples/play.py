"""Signs up two players, plays a game between them and downloads its history.

    python3 play.py [http://127.0.0.1:3000] [battleship|ladya]
"""
import json
import random
import secrets
import shutil
import sys
import time
import urllib.error
import urllib.request

BASE = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:3000"
RULESET = sys.argv[2] if len(sys.argv) > 2 else "ladya"


def send(path, token=None, body=None):
    """A GET, or with a body a POST. Waits and repeats it when the server asks."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": secrets.token_hex(16)}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            return urllib.request.urlopen(urllib.request.Request(f"{BASE}/v1{path}", data, headers))
        except urllib.error.HTTPError as reply:
            if reply.code not in (429, 503):
                sys.exit(json.load(reply)["detail"])
            time.sleep(int(reply.headers["Retry-After"]))
        except urllib.error.URLError as error:
            sys.exit(f"Cannot reach {BASE}: {error.reason}")


def call(path, token=None, body=None):
    with send(path, token, body) as reply:
        return json.load(reply)


names = [f"python-{secrets.token_hex(4)}" for _ in range(2)]
tokens = [
    call("/players", body={"name": name, "password": secrets.token_hex(16)})["token"]
    for name in names
]

path = "/games/" + call("/games", tokens[0], {"ruleset": RULESET, "opponent": names[1]})["id"]
game = call(f"{path}/join", tokens[1], {"entropy": secrets.token_hex(16)})
while game["status"] == "active":
    token = tokens[game["toMove"][0]]
    moves = call(f"{path}?include=legalMoves", token)["legalMoves"]
    game = call(f"{path}/moves", token, random.choice(moves))["game"]

with send(f"/games/export?player={names[0]}") as reply, open("history.ndjson", "wb") as file:
    shutil.copyfileobj(reply, file)
print(f"{names[game['result']['winner']]} won in {game['ply']} plies. See history.ndjson.")
