"""Files inside gzip and zip files, unpacked in memory and within the limit."""

import gzip
import io
import zipfile
import zlib

from axiomlens.errors import AxiomlensError

MAX_FILE_BYTES = 256 << 20  # The largest file of a corpus, once unpacked.
TOO_LARGE = f"it holds more than the limit of {MAX_FILE_BYTES >> 20} MiB a file; split it"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_GZIP = b"\x1f\x8b"


def unpacked(data: bytes) -> bytes:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise AxiomlensError("the gzip file is cut off or damaged") from error
    if len(data) > MAX_FILE_BYTES:
        raise AxiomlensError(TOO_LARGE)
    return data


def member_bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise AxiomlensError(TOO_LARGE)
    # `zipfile` unpacks the other methods with no bound, whatever size the member declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise AxiomlensError("its archive is packed by an unusual method; unpack it")
    with archive.open(member) as stream:
        data = stream.read(member.file_size + 1)  # Without a size, all is unpacked before any is checked.
    if data.startswith(_GZIP) and len(data) > 2 * member.compress_size + 1000:
        raise AxiomlensError("it is packed twice over, which hides its size; unpack it")
    return data
