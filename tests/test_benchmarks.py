"""The benchmarks are too long to run here, but a rename must not break them unseen."""

import ast
import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def test_all_that_the_benchmarks_import_exists():
    imports = {
        ast.unparse(node)
        for path in BENCHMARKS.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert "import rig" in imports
    script = "\n".join(["import rig", *sorted(imports)])
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=BENCHMARKS, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
