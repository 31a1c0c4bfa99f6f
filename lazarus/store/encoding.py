"""Tables and vectors as the bytes that the database holds."""

import zlib
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from lazarus.values.facts import Table

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

_TABLE = TypeAdapter(Table)


def encode_table(table: Table) -> bytes:
    return zlib.compress(_TABLE.dump_json(table), 1)


def decode_table(body: bytes) -> Table:
    return _TABLE.validate_json(zlib.decompress(body))


def encode_matrix(matrix: "Matrix") -> bytes:
    return matrix.astype("<f2").tobytes()


def decode_matrix(body: bytes, dimensions: int) -> "Matrix":
    import numpy as np  # a lookup in a statement needs no vectors, and starts sooner without

    return np.frombuffer(body, "<f2").reshape(-1, dimensions).astype(np.float32)
