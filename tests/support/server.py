"""A real `hearts serve` process on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from support.clients import http_client

START_SECONDS = 90


class Server:
    """Keyword arguments are settings, such as `rate_limits=True` or `sleep_after=1`."""

    def __init__(self, folder: Path, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.database = folder / "hearts.db"
        self.log = folder / "server.log"
        self.settings = {
            "database": f"sqlite:///{self.database}",
            "port": 0,
            "rate_limits": False,
            "compile_at_start": False,
            "backups_kept": 0,
            "tables_per_player": 1000,
            **settings,
        }
        self.process = None
        self.url = ""
        self.prelude = ""
        """Python that the next start runs first."""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.output, self.output

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        """Start, or start again on the same port and database."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("HEARTS_")}
        env |= {f"HEARTS_{name.upper()}": str(value) for name, value in self.settings.items()}
        with self.log.open("a") as log:
            earlier = len(self.output)
            self.process = self._launch(env, log)
        deadline = time.monotonic() + START_SECONDS
        while not (found := re.search(r"running at (http://\S+:(\d+))\s", self.output[earlier:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                with suppress(psutil.NoSuchProcess):
                    self.kill()
                raise AssertionError(f"the server did not start:\n{self.output}")
            time.sleep(0.02)
        self.url, self.settings["port"] = found[1], int(found[2])
        return self

    def metric(self, name):
        """The sum of a metric over its labels."""
        with http_client(self.url) as http:
            values = re.findall(rf"^{name}(?:{{.*}})? (\S+)$", http.get("/metrics").text, re.M)
        return sum(map(float, values))

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self._interrupt()
        try:
            self.process.wait(20)
        except (subprocess.TimeoutExpired, psutil.TimeoutExpired):
            self.kill()
            raise

    def _launch(self, env, log):
        command = [sys.executable, "-m", "hearts", "serve"]
        if self.prelude:
            command[1:3] = ["-c", f"{self.prelude}\nfrom hearts.cli.app import main; main()"]
        return subprocess.Popen(command, env=env, stdout=log, stderr=log)

    def _interrupt(self):
        self.process.send_signal(signal.SIGINT)
