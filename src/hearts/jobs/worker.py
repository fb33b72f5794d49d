"""The worker process. It answers each line, and ends when the server's pipe closes."""

import json
import os
import signal
import sys
from pkgutil import resolve_name
from typing import Final

NICENESS: Final = 10


def main() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Only answers may go down the pipe, whatever a library prints.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    handlers = dict(argument.split("=") for argument in sys.argv[1:])
    for task in map(json.loads, sys.stdin.buffer):
        if task["do"] not in handlers:
            sys.exit(f"Nothing on this site handles the job {task['do']!r}")
        # As bytes, since a pipe's text is not UTF-8 on Windows.
        answers.write(f"{resolve_name(handlers[task['do']])(task)}\n".encode())
        answers.flush()


if __name__ == "__main__":
    main()
