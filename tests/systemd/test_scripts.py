"""What can be known of the installer without a machine to install on."""

import subprocess
from pathlib import Path

from tests.outside import program

ROOT = Path(__file__).parents[2]


def test_shellcheck_finds_nothing():
    scripts = sorted(ROOT.glob("systemd/*.sh"))
    done = subprocess.run(
        [program("shellcheck"), *scripts], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
