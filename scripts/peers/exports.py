#!/usr/bin/env python3
"""Exports each of the gallery's notebooks from a running Deckle, and runs the export on real TensorFlow.

PEERS/tfp/bin/python exports.py --url http://127.0.0.1:8080 [EXPORTED.ipynb ...]

Files that are named run in place of the gallery. The exit status is 1 if any cell fails.
"""

import argparse
import contextlib
import io
import json
import multiprocessing
import os
import pathlib
import re
import sys
import traceback
import urllib.request

GALLERY = pathlib.Path(__file__).resolve().parents[2] / "frontend/src/gallery/examples"


def call(method, address, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(address, data, method=method)) as answer:
        return json.loads(answer.read() or "null")


def export(url, example):
    """The .ipynb of an example's code. The server keeps nothing of it."""
    sources = re.findall(r"^```python\n(.*?)\n```$", example.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    created = call("POST", f"{url}/api/v1/notebooks", {"cells": [{"source": source} for source in sources]})
    address = f"{url}/api/v1/notebooks/{created['id']}"
    try:
        return call("GET", f"{address}/export.ipynb")
    finally:
        call("DELETE", address)
        call("DELETE", f"{address}?forever=true")


def first_failure(notebook):
    """Runs the cells in order, and tells of the first that fails."""
    names = {"__name__": "__main__"}
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "code":
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(compile("".join(cell["source"]), f"cell {number}", "exec"), names)
            except Exception:
                return traceback.format_exc()
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8080", help="a server in personal mode")
    parser.add_argument("files", nargs="*", type=pathlib.Path)
    options = parser.parse_args()
    notebooks = {file.name: json.loads(file.read_bytes()) for file in options.files} or {
        example.stem: export(options.url, example) for example in sorted(GALLERY.glob("*.md"))
    }
    os.environ.update(TF_CPP_MIN_LOG_LEVEL="3", MPLBACKEND="agg")
    failed = False
    # A process for each, so that none leans on what another imported or patched.
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for name, failure in zip(notebooks, pool.imap(first_failure, notebooks.values())):
            print(f"{name:14} {failure or 'ok'}", flush=True)
            failed |= failure is not None
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
