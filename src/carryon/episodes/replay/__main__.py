"""Draws one episode's replay beside it, for `cached_replay`."""

import os
import sys
from pathlib import Path

from carryon.errors import CarryOnError

if __name__ == "__main__":
    os.nice(19)
    from carryon.episodes.replay.output import write_replay

    try:
        write_replay([Path(sys.argv[1])])
    except (CarryOnError, OSError) as error:
        sys.exit(str(error))
