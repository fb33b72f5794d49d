"""`hearts serve` of whichever release is on the path, logging its longer pauses for garbage."""

import gc
import runpy
import sys
import time

began = 0.0


def time_collection(phase, _info):
    global began
    if phase == "start":
        began = time.perf_counter()
    elif (seconds := time.perf_counter() - began) > 0.005 and not gc.isenabled():
        print(f"garbage {seconds:.4f}", flush=True)


gc.callbacks.append(time_collection)
sys.argv[1:] = ["serve"]
runpy.run_module("hearts", run_name="__main__")
