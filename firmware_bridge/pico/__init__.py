"""The MicroPython firmware. Nothing here may import `typing` or `dataclasses` at run time."""
