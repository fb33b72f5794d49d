"""What the server's benchmarks share. They also use the tests' real servers."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
