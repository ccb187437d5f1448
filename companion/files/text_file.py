"""Small text files: read as editors save them, and replaced whole or not at all."""

import codecs
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from companion.files.errors import BadInput

MOST_BYTES = 1_000_000
_MARKS = (  # UTF-32's mark begins like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Western names have an accent here and there. A run of such bytes is another script, and a
# UTF-8 pair is a file of two encodings: as Windows-1252, either would garble the names.
_NOT_WESTERN = rb"[\xc0-\xff]{3}|[\xc2-\xc5\xce-\xd1][\x80-\x90\x95-\x9f\xa1-\xbf]"


def read_text(path: Path, *, once: bool = False) -> str | None:
    """The text of a file, or None if there is no such file. Raises BadInput.

    What is read only `once` may also come down a pipe that the shell has opened.
    """
    handed = once and str(path).startswith(("/dev/stdin", "/dev/fd/", "/proc/self/fd/"))
    try:
        mode = path.stat().st_mode
        if not (stat.S_ISREG(mode) or handed):  # opening a pipe or a port could wait for ever
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise BadInput(str(path), f"this is {kind}. Name a TOML file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        problem = f"it can't be read ({error.strerror}). Check its path and permissions."
        raise BadInput(str(path), problem) from None
    if len(data) > MOST_BYTES:
        raise BadInput(str(path), "it is over 1 MB. Check that it is the right file.")
    text = _decoded(data)
    if text is None or "\0" in text:
        raise BadInput(str(path), "it is not text in a known encoding. Save it as UTF-8 text.")
    return text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ended files with Ctrl-Z


def existing_text(path: Path, *, once: bool = False) -> str:
    text = read_text(path, once=once)
    if text is None:
        raise BadInput(str(path), "there is no such file. Check the path.")
    return text


def _decoded(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data[:2].count(0) == 1:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    if not encodings:
        encodings = ["utf-8"] if re.search(_NOT_WESTERN, data) else ["utf-8", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return None


def replace_text(path: Path, text: str) -> None:
    """After a power cut the file holds the old text or the new. Raises OSError."""
    target = Path(os.path.realpath(path))  # a symlink stays one
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            _copy_access(target, draft)
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems can't, and need not
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_access(old: Path, new: Path) -> None:
    try:
        was = old.stat()
    except FileNotFoundError:
        return
    if hasattr(os, "chown"):
        for owner, group in ((-1, was.st_gid), (was.st_uid, -1)):
            with suppress(OSError):  # only root can give a file away
                os.chown(new, owner, group)
    with suppress(PermissionError):  # FAT has no permissions
        new.chmod(stat.S_IMODE(was.st_mode))
