"""Writes the files beside it with pyarrow, DuckDB and tifffile, so that the tests read what those tools really write."""

from datetime import datetime

import duckdb
import numpy
import pyarrow
import tifffile
from pyarrow import parquet

table = pyarrow.table(
    {
        "k": [3, 1, 2],
        "size": pyarrow.DictionaryArray.from_arrays([2, 0, 3], ["small", "unused", "medium", "large"], ordered=True),
        "until": pyarrow.array([datetime(9999, 12, 31), None, datetime(1969, 7, 20, 20, 17)], pyarrow.timestamp("us")),
        "tags": [["a", None], [], None],
    }
)
parquet.write_table(
    table,
    "pyarrow.parquet",
    row_group_size=2,
    compression={"k": "gzip", "size": "snappy", "until": "zstd", "tags": "lz4"},
    data_page_version="2.0",
    use_deprecated_int96_timestamps=True,
    write_page_checksum=True,
)
duckdb.sql(
    """COPY (SELECT k, INTERVAL (k) DAY AS wait, (k / 4)::DECIMAL(9, 2) AS price, MAP {'n': k} AS pairs
             FROM (VALUES (2), (1)) AS t(k)) TO 'duckdb.parquet'"""
)
ramp = numpy.arange(20 * 18 * 3).reshape(20, 18, 3) * 37 % 1001
tifffile.imwrite("uint16.tif", ramp.astype("uint16"), bigtiff=True, tile=(16, 16), compression="zlib", predictor=True)
tifffile.imwrite("float32.tif", ramp.astype("float32"), photometric="rgb", byteorder=">", compression="zstd", predictor=True)
