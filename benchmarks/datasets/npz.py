"""Writes .npz files whose rows are compressed as they come, by ISA-L.

`numpy.savez_compressed` needs whole arrays, and its zlib takes several times as long as the games.
"""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from isal import isal_zlib

_LEVEL, _RAW = 1, -isal_zlib.MAX_WBITS


class Column:
    """One array of the file. It takes its type and the shape of a row from its first rows."""

    def __init__(self, rows: np.ndarray) -> None:
        self._header = np.lib.format.header_data_from_array_1_0(rows)
        self._deflate = isal_zlib.compressobj(_LEVEL, wbits=_RAW)
        self._parts: list[bytes] = []
        self._rows = self._size = self._crc = 0
        self.add(rows)

    def add(self, rows: np.ndarray) -> None:
        flat = rows.reshape(-1).data
        self._parts.append(self._deflate.compress(flat))
        self._crc = isal_zlib.crc32(flat, self._crc)
        self._rows, self._size = self._rows + len(rows), self._size + rows.nbytes

    def member(self, name: str) -> tuple[ZipInfo, bytes]:
        """The header counts the rows, so it is compressed last and put in front."""
        shape = self._rows, *self._header["shape"][1:]
        np.lib.format.write_array_header_1_0(text := io.BytesIO(), self._header | {"shape": shape})
        head, deflate = text.getvalue(), isal_zlib.compressobj(_LEVEL, wbits=_RAW)
        start = deflate.compress(head) + deflate.flush(isal_zlib.Z_SYNC_FLUSH)
        data = b"".join([start, *self._parts, self._deflate.flush()])
        info = ZipInfo(f"{name}.npy")
        info.compress_type, info.compress_size = ZIP_DEFLATED, len(data)
        info.CRC = isal_zlib.crc32_combine(isal_zlib.crc32(head), self._crc, self._size)
        info.file_size = len(head) + self._size
        return info, data


def npz_bytes(columns: Mapping[str, Column]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        # ZipFile has no method for data that is already compressed.
        for name, column in columns.items():
            info, data = column.member(name)
            info.header_offset = file.tell()
            file.write(info.FileHeader() + data)
            archive.filelist.append(info)
        archive.start_dir = file.tell()
    return file.getvalue()
