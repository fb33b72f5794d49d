"""Python runs this at start-up when its folder is on PYTHONPATH: see `clock_at`."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["CLOCK_OFFSET"])).start()
