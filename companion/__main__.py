"""`python -m companion` is `homestretch`."""

import sys

from companion.cli import main

sys.exit(main())
