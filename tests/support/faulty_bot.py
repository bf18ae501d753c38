"""A bot with a fault to order: `faulty_bot.py FAULT [FOLDER]`.

It puts a ship in each row and fires in reading order. In FOLDER it leaves a file for each process
that it starts, itself included, named by the process's id. Its own holds the lines it was sent.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

fault = sys.argv[1]
folder = Path(sys.argv[2]) if len(sys.argv) > 2 else None


def note(pid, text=""):
    if folder:
        with (folder / str(pid)).open("a") as file:
            file.write(text)


def start_children():
    for detached in (False, True):
        sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
        note(subprocess.Popen(sleeper, start_new_session=detached).pid)


def answer(view):
    rules, turn = view["rules"], view["turn"]
    if turn is None:
        rows = [0 if fault == "overlaps" else row for row in range(len(rules["ships"]))]
        return {"type": "place", "ships": [{"cell": [row, 0], "down": False} for row in rows]}
    fired = sum(shot["seat"] == view["you"] for shot in view["log"])
    cell = {"off-grid": (99, 0), "repeats": (0, 0)}.get(fault, divmod(fired, rules["columns"]))
    return {"type": "fire", "turn": turn["number"], "cells": [cell]}


def misbehave(view):
    match fault:
        case "crashes" | "children-then-crashes":
            raise ValueError("\x1b[2Jboom")
        case "crashes-as-first" if view["turn"] and view["turn"]["number"] == 1:
            sys.exit(3)
        case "stalls" | "children-then-stalls":
            print("thinking", file=sys.stderr, flush=True)
            time.sleep(600)
        case "stalls-in-battle" if view["turn"]:
            time.sleep(600)
        case "no-newline" if view["turn"]:
            os.write(1, json.dumps(answer(view)).encode())
            time.sleep(600)
        case "closes":
            os.close(1)
            time.sleep(600)
        case "floods" | "floods-blank" | "floods-errors":
            flood = (b"\n" if "blank" in fault else b"x") * 10_000
            while True:
                os.write(2 if "errors" in fault else 1, flood)
        case "rubbish" | "children-then-rubbish":
            os.write(1, b"\xff\x1b[31mhello\n")
        case "nests":
            print("[" * 100_000)
        case "chats":
            print('{"type": "say", "text": "hi"}')
        case "resigns":
            return {"type": "resign"}
        case "twice":
            print(json.dumps(answer(view)))
        case "noisy":
            print("debugging " * 20_000, file=sys.stderr)
            print(end="\r\n \r\n")
    return answer(view)


note(os.getpid())
if fault.startswith("children"):
    start_children()
for line in sys.stdin:
    note(os.getpid(), line)
    view = json.loads(line)
    if view["phase"] != "over":
        print(json.dumps(misbehave(view)), flush=True)
if fault == "lingers":
    time.sleep(600)
