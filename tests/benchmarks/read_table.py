"""Time read_table beside pandas.read_csv: python tests/benchmarks/read_table.py [rows]"""

import io
import sys
import time
from functools import partial

import numpy as np
import pandas as pd

from regcore.datasets.table import read_table


def sample(n_rows):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "town": random.choice(["Zürich", "Leeds", "Málaga"], n_rows),
            "day": np.datetime64("2000-01-01") + random.integers(9000, size=n_rows),
            "count": random.integers(1000, size=n_rows),
            "temperature": random.normal(10, 8, n_rows).round(2),
            "price": random.uniform(0, 1e5, n_rows).round(4),
        }
    )


def seconds(read, data):
    start = time.perf_counter()
    read(io.BytesIO(data))
    return time.perf_counter() - start


def main(n_rows=1_000_000):
    table = sample(n_rows)
    european = {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y", "encoding": "cp1252"}
    print(f"{n_rows:,} rows of 5 columns, best of 2. pandas is told the format.")
    for name, form in [("clean", {}), ("European", european)]:
        file = io.BytesIO()
        table.to_csv(file, index=False, **form)
        data = file.getvalue()
        readers = [read_table, partial(pd.read_csv, parse_dates=["day"], **form)]
        ours, theirs = np.min([[seconds(r, data) for r in readers] for _ in range(2)], axis=0)
        print(f"{name:9}{len(data) / 1e6:4.0f} MB  read_table {ours:.2f} s  pandas {theirs:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
