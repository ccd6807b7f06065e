#!/usr/bin/env python3
"""Time one row through a percept worker against CatBoost's Python predict, and time --explain.

    serve.py TABLE.csv TARGET [--percept BINARY] [--weights FILE]

Both train their default model on the table. Each then answers the same rows, one at a time, from a dict in
Python. percept's time is the whole round trip: json.dumps, the pipe both ways, and json.loads.
"""
import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from catboost import CatBoostClassifier
from harness import build, heading, measure, show

ROWS = 1000
ROUNDS = 5
EXPLAINED_ROWS = 100
PAUSES = (0, 0.001)  # seconds before each row; after a pause the cores have gone to sleep

Row = dict[str, str | float | None]


def read_inputs(path: Path, target: str) -> tuple[pd.DataFrame, pd.Series]:
    """Return the table without its identifiers, and the target."""
    table = pd.read_csv(path, na_values=[" "])
    texts = table.select_dtypes(exclude="number").columns
    table[texts] = table[texts].fillna("")
    identifiers = [name for name in texts if table[name].is_unique]
    return table.drop(columns=[target, *identifiers]), table[target]


def median_microseconds(answer: Callable[[Row], object], rows: list[Row], pause: float) -> float:
    times = []
    for row in rows:
        if pause:
            time.sleep(pause)
        began = time.perf_counter()
        answer(row)
        times.append(time.perf_counter() - began)
    return 1e6 * statistics.median(times)


def race(percept: str, weights: Path, inputs: pd.DataFrame, labels: pd.Series) -> None:
    categories = list(inputs.select_dtypes(exclude="number").columns)
    peer = CatBoostClassifier(cat_features=categories, verbose=False, allow_writing_files=False).fit(inputs, labels)
    rows = json.loads(inputs.head(ROWS).to_json(orient="records"))
    with subprocess.Popen([percept, "predict", weights, "-", "--format", "jsonl"], text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:

        def ask_worker(row: Row) -> object:
            worker.stdin.write(json.dumps(row) + "\n")
            worker.stdin.flush()
            return json.loads(worker.stdout.readline())["prediction"]

        ways = {
            "percept, through the pipe": ask_worker,
            "CatBoost, from a list": lambda row: peer.predict(list(row.values())),
            "CatBoost, from a list, on one thread": lambda row: peer.predict(list(row.values()), thread_count=1),
            "CatBoost, from a DataFrame": lambda row: peer.predict(pd.DataFrame([row])),
        }
        for pause in PAUSES:
            rounds = [[median_microseconds(answer, rows, pause) for answer in ways.values()] for _ in range(ROUNDS)]
            best = [min(times) for times in zip(*rounds)]
            heading(f"One row, after a pause of {1000 * pause:.0f} ms", "Median", "Over percept's")
            for name, microseconds in zip(ways, best):
                show(name, f"{microseconds:.0f} µs", f"{microseconds / best[0]:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("target", help="a column of classes")
    parser.add_argument("--percept", help="a binary to use, in place of building one")
    parser.add_argument("--weights", type=Path, help="a model of the table to use, in place of training one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        percept, weights = options.percept or build(folder), options.weights or folder / "out/weights.yaml"
        if not options.weights:
            measure(percept, "run", options.table, "--target", options.target, "--out", weights.parent, "--quiet")
        inputs, labels = read_inputs(options.table, options.target)
        inputs.head(EXPLAINED_ROWS).to_csv(folder / "rows.csv", index=False)
        seconds = min(measure(percept, "predict", weights, folder / "rows.csv", "--explain").seconds for _ in range(ROUNDS))
        print(f"{EXPLAINED_ROWS} rows explained in {seconds:.2f} s, as a whole process.\n")
        race(percept, weights, inputs, labels)


if __name__ == "__main__":
    main()
