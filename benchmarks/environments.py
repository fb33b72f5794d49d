"""The learner's steps a second of processor time, in each environment, with random legal moves."""

import time

import gymnasium
import numpy as np

from hearts.envs import hearts_v0

NAME, TABLES, SECONDS = "hearts.envs:Hearts-v0", 1024, 2
rng = np.random.default_rng(0)


def any_legal(seen):
    mask = seen["action_mask"]
    return (mask + rng.random(mask.shape, np.float32) / 2).argmax(axis=-1)


def every_seat():
    env = hearts_v0.env()
    while True:
        env.reset()
        while not (last := env.last())[2]:
            env.step(any_legal(last[0]))
            yield 1


def one_seat(opponents):
    env = gymnasium.make(NAME, opponents=opponents)
    while True:
        (seen, _), ended = env.reset(), False
        while not ended:
            seen, _, ended, *_ = env.step(any_legal(seen))
            yield 1


def batch(opponents):
    envs = gymnasium.make_vec(NAME, TABLES, opponents=opponents)
    seen, _ = envs.reset()
    while True:
        seen, *_ = envs.step(any_legal(seen))
        yield TABLES


runs = {"PettingZoo": every_seat()}
runs |= {f"Gymnasium, {level}": one_seat(level) for level in ("random", "strong")}
runs |= {f"A batch, {level}": batch(level) for level in ("self", "random", "strong")}
for name, run in runs.items():
    for _ in range(70):  # A whole deal, which compiles all that is needed.
        next(run)
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < SECONDS:
        steps += next(run)
    print(f"{name}: {steps / seconds:,.0f} steps a second")
