#!/usr/bin/env python3
"""Measures for Deckle what jupyter.py measures for Jupyter. Build it first, by running ./deckle once.

python3 launch.py
"""

import http.client
import json
import pathlib
import socket
import statistics
import subprocess
import tempfile
import time

from workloads import CELL


def evaluate(connection):
    """The seconds that the cell takes."""
    start = time.perf_counter()
    connection.request("POST", "/api/v1/eval", json.dumps({"code": CELL}).encode())
    answer = json.load(connection.getresponse())
    assert answer["value"]["data"] == [8, 0, 42], answer
    return time.perf_counter() - start


def main():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        command = [pathlib.Path(__file__).resolve().parents[2] / "deckle", f"--server.port={port}"]
        started = time.perf_counter()
        server = subprocess.Popen([*command, f"--deckle.data-dir={data}", "--deckle.browser="], stdout=subprocess.PIPE)
        try:
            assert server.stdout.readline(), "Deckle did not start"
            connection = http.client.HTTPConnection("127.0.0.1", port)
            evaluate(connection)
            print(f"launch to first result        {time.perf_counter() - started:.2f} s")
            times = [1e3 * evaluate(connection) for _ in range(20_000)]
            print(f"round trip, the first 100     {statistics.median(times[:100]):.2f} ms")
            print(f"round trip, the last of 20000 {statistics.median(times[-1000:]):.2f} ms")
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
