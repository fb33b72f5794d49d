"""A whole site with its default limits, of this checkout or of another, and what it uses."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil

from support.server import Server

HERE = Path(__file__).parents[2]


class Site(Server):
    def __init__(self, folder, checkout=HERE, **settings):
        defaults = {"rate_limits": True, "compile_at_start": True, "trusted_proxies": "127.0.0.1"}
        super().__init__(folder, **defaults | settings)
        self._source = Path(checkout) / "src"

    @property
    def port(self):
        return self.settings["port"]

    def processes(self):
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def cpu_seconds(self):
        """The server's own, and that of the processes that it started."""
        own, *others = (sum(process.cpu_times()[:4]) for process in self.processes())
        return own, sum(others)

    def megabytes(self, kind="rss"):
        """Resident in all processes. `rss` counts a shared page in each, and `pss` once."""
        total = 0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                info = process.memory_info() if kind == "rss" else process.memory_full_info()
                total += getattr(info, kind)
        return total / 1e6

    def longest_collection(self):
        return max(map(float, re.findall(r"^garbage (\S+)$", self.output, re.M)), default=0.005)

    def row_times(self):
        with closing(sqlite3.connect(self.database)) as db:
            rows = db.execute("SELECT table_id, seq, at FROM table_log")
            return {(table, seq): at for table, seq, at in rows}

    def _launch(self, env, log):
        command = [sys.executable, "-P", Path(__file__).with_name("serve.py")]
        env |= {"PYTHONPATH": str(self._source)}
        return subprocess.Popen(command, env=env, stdout=log, stderr=log)
