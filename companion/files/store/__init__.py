"""The games on disk. docs/store.md describes the files and what survives what."""

from companion.files.store.keeper import NoStore, Store
from companion.files.store.lock import in_use
from companion.files.store.reading import played_night, read_night
from companion.files.store.trouble import NotSaved

__all__ = ["NoStore", "NotSaved", "Store", "in_use", "played_night", "read_night"]
