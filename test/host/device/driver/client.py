"""Asks a board on a serial port through the client, and prints the answers as JSON."""

import json
import os
import select
import sys
import tty

import cassius_client


class Port:
    def __init__(self, path):
        self.file = os.open(path, os.O_RDWR | os.O_NOCTTY)
        tty.setraw(self.file)

    def write(self, data):
        os.write(self.file, data)

    def read(self, count):
        return os.read(self.file, count) if select.select([self.file], [], [], 100)[0] else b""


def refusal(ask, *arguments):
    try:
        ask(*arguments)
    except (ValueError, cassius_client.CassiusError) as error:
        return str(error)


core = cassius_client.Client(Port(sys.argv[1]))
fen = sys.argv[2]
found = core.search(fen, 2)
print(json.dumps({
    "hash": core.hello().hash,
    "moves": core.moves(fen),
    "score": core.evaluate(fen).score,
    "leaves": core.perft(fen, 2).nodes,
    "search": [found.best_move, found.score, found.nodes],
    "mate": core.search("6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", 2).mate,
    "refusals": [refusal(core.moves, "8/8 w"), refusal(core.moves, "8/8/8/8/8/8/8/K7 w - -"), refusal(core.perft, fen, 255)],
}))
