"""Writing a file so that it is whole, old or new, whatever happens, and telling links from folders."""

import ctypes
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# Windows can't replace a file that a virus scanner, an indexer or a sync client has open, which is soon over.
_BUSY_ERRORS = (5, 32, 33)  # ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION
_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 1.0)
_COPYFILE_ACL_AND_XATTR = 0b101  # From macOS's <copyfile.h>.
_JUNCTION = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one durable step, keeping its mode, extended attributes and, where allowed, owner."""
    temporary = path.with_name(f".axiomlens-{secrets.token_hex(6)}.tmp")
    try:
        write_new(temporary, data, like=path)
        replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make the renames in a folder durable, where the system can: Windows and some network drives can't."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace(source: Path, target: Path, last_check: Callable[[], None] | None = None) -> None:
    """Rename `source` to `target`, waiting a few seconds if another program holds it open.

    `last_check` runs before each try, and may raise to call it off.
    """
    for pause in (*_PAUSES, None):
        if last_check:
            last_check()
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if pause is None or getattr(error, "winerror", None) not in _BUSY_ERRORS:
                raise
            time.sleep(pause)


def is_link(path: Path) -> bool:
    """Whether it is a symbolic link or a Windows junction, which `os.walk` and `is_symlink` take for a folder."""
    try:
        return path.is_symlink() or getattr(path.lstat(), "st_reparse_tag", None) == _JUNCTION
    except OSError:
        return False


def write_new(new: Path, data: bytes, like: Path) -> None:
    """Write a new file durably, with the attributes of `like` if that exists."""
    has_model = like.exists()
    new.touch(exist_ok=False)
    if has_model:
        _copy_attributes(like, new)
    with new.open("r+b") as stream:
        if has_model:
            shutil.copymode(like, new)
        stream.write(data)
        stream.truncate()
        stream.flush()
        os.fsync(stream.fileno())


def _copy_attributes(source: Path, target: Path) -> None:
    """Copy what the platform allows of the owner, access lists, tags and alternate data streams."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.CopyFileW(str(source), str(target), False)
    else:
        status = source.stat()
        with suppress(OSError):
            os.chown(target, -1, status.st_gid)  # A member of the group may do this much.
            os.chown(target, status.st_uid, -1)
    if sys.platform == "darwin":  # Python has no `setxattr` there.
        ctypes.CDLL(None).copyfile(os.fsencode(source), os.fsencode(target), None, _COPYFILE_ACL_AND_XATTR)
    elif sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):
                with suppress(OSError):
                    os.setxattr(target, name, os.getxattr(source, name))
