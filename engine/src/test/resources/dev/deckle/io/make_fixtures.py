"""Writes the binary files beside it with pyarrow and NumPy, so that the readers are tested on what those really write."""

import datetime
import decimal
import pathlib

import numpy as np
import pyarrow as pa

here = pathlib.Path(__file__).parent


def write(name, table, new=pa.ipc.new_file, rows=None, **options):
    with new(str(here / name), table.schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        writer.write_table(table, max_chunksize=rows)


nested = pa.table(
    {
        "id": pa.array([1, 2, 3], pa.int32()),
        "tags": pa.array([["a", "é"], None, ["c"]]),
        "point": pa.array([[1, 2], [3, 4], [5, 6]], pa.list_(pa.float32(), 2)),
        "visits": pa.array([[{"n": 1, "ok": True}], [], [{"n": None, "ok": False}, None]]),
        "color": pa.array(["red", "blue", "red"]).dictionary_encode(),
    }
)
write("nested.arrow", nested)
write("nested-batches.arrows", nested, pa.ipc.new_stream, rows=2)
write("nested-lz4.feather", nested, compression="lz4")
write("nested-zstd.feather", nested, rows=1, compression="zstd")
write("nested-legacy.arrows", nested, pa.ipc.new_stream, use_legacy_format=True)
write("long-lz4.feather", pa.table({"n": np.arange(20_000) % 300}), compression="lz4")
write("no-rows.arrow", nested.schema.empty_table())
write(
    "types.arrow",
    pa.table(
        {
            "i16": pa.array([-3, 4], pa.int16()),
            "u32": pa.array([2**32 - 1, 0], pa.uint32()),
            "f16": pa.array(np.array([-1.5, 2**-24], np.float16)),
            "view": pa.array(["short", "longer than twelve bytes"], pa.string_view()),
            "large": pa.array([["x"], []], pa.large_list(pa.large_string())),
            "window": pa.array([[1, 2], [3]], pa.list_view(pa.int8())),
            "day": pa.array([datetime.date(2024, 2, 29), datetime.date(1969, 12, 31)]),
            "utc": pa.array([-1, 1500], pa.timestamp("ms", "UTC")),
            "price": pa.array([decimal.Decimal("-12.50"), decimal.Decimal("0.01")]),
            "pairs": pa.array([[("k", 1)], []], pa.map_(pa.string(), pa.int64())),
            "nothing": pa.nulls(2),
        }
    ),
)
write("too-large.arrow", pa.table({"id": pa.array([2**63], pa.uint64())}))
write("union.arrow", pa.table({"u": pa.UnionArray.from_sparse(pa.array([0], pa.int8()), [pa.array([1])])}))

cube = np.arange(12).reshape(2, 3, 2)
np.save(here / "cube.npy", cube.astype("<i4"))
np.save(here / "cube-fortran-big-endian.npy", np.asfortranarray(cube.astype(">i4")))
np.save(here / "scalar.npy", np.float32(0.5))
np.save(here / "flags.npy", np.array([True, False]))
np.save(here / "words.npy", np.array(["é😀", "", "abc"]))
np.save(here / "objects.npy", np.array([[1], [2, 3]], object))
np.save(here / "records.npy", np.zeros(1, [("a", "<i4")]))
