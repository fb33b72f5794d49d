"""What `scripts/run` does. On Windows, run `py scripts\\run.py`."""

import contextlib
import os
import subprocess
import sys

from environment import PYTHON, install_hearts

install_hearts()
command = [str(PYTHON), "-P", "-m", "hearts", "serve", *sys.argv[1:]]
if os.name != "nt":
    os.execv(PYTHON, command)
with contextlib.suppress(KeyboardInterrupt):
    sys.exit(subprocess.call(command))
