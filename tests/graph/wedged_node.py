"""The judge, whose connection to dora hangs as often as its argument's file says."""

import sys
import time
from pathlib import Path

from carryon.graph import ports
from carryon.nodes.judge.main import main

counter = Path(sys.argv[1])
if hangs := int(counter.read_text()):
    counter.write_text(str(hangs - 1))
    ports.Node = lambda: time.sleep(600)
ports.run_node("judge", main)
