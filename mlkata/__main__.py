"""Makes `python -m mlkata` the same as `mlkata`."""

import sys

from mlkata.cli import main

if __name__ == "__main__":
    sys.exit(main())
