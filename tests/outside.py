"""Programs that some tests need and pip can't install."""

import os
import shutil

import pytest


def program(name):
    """Its path. Where it is missing the test skips, but never in CI."""
    path = shutil.which(name)
    if path is None:
        if os.environ.get("CI"):
            pytest.fail(f"{name} is not on the PATH, and CI may skip nothing")
        pytest.skip(f"{name} is not installed")
    return path
