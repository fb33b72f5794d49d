"""The worker process. It answers each line, and ends when the server's pipe closes."""

import os
import signal
import sys
from typing import Final

NICENESS: Final = 10


def main() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Only answers may go down the pipe, whatever a library prints.
    answers, sys.stdout = sys.stdout, sys.stderr

    from hearts.hall.study.tasks import carry_out

    for task in sys.stdin:
        print(carry_out(task), file=answers, flush=True)


if __name__ == "__main__":
    main()
