"""A row for each chart in a folder's files, with Ray Data: `python with_ray.py FOLDER OUT`.

Either may be a bucket. It runs on the cluster that RAY_ADDRESS names, or else on this machine.
"""

import sys

import pyarrow as pa
import ray

import exchart

SCHEMA = pa.schema({"file": "str", "page": "int64", "panel": "int64", "status": "str", "reason": "str", "table": "str"})


def rows_of(file):
    try:
        charts = exchart.extract_all(file["bytes"], threads=1)
    except exchart.InputError as error:
        yield {"file": file["path"], "status": "failed", "reason": str(error)}
        return
    for chart in charts:
        table = None if chart.status == "failed" else chart.table.to_csv()
        place = {"file": file["path"], "page": chart.source.page, "panel": chart.source.panel}
        yield place | {"status": chart.status, "reason": " ".join(chart.reasons), "table": table}


def read(files):
    return pa.Table.from_pylist([row for file in files.to_pylist() for row in rows_of(file)], SCHEMA)


if __name__ == "__main__":
    folder, out = sys.argv[1:]
    files = ray.data.read_binary_files(folder, include_paths=True, file_extensions=["png", "jpg", "pdf"])
    # A worker loads the networks for its first file, and keeps them.
    files.map_batches(read, batch_size=None, batch_format="pyarrow", num_cpus=1).write_parquet(out)
