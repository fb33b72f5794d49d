"""Environments to learn in, for PettingZoo and Gymnasium. They need the extra `envs`."""

import gymnasium

from hearts.envs.policy_bot import PolicyBot

__all__ = ["PolicyBot"]

gymnasium.register(
    "Hearts-v0",
    entry_point="hearts.envs.single_seat:SingleSeat",
    vector_entry_point="hearts.envs.batched:Batched",
)
