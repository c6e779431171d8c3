"""Sharing many short inputs between the cores.

Threads that share one short call wait for each other at every layer. In lanes, each core has calls of its own, and one
lane's Python runs while another's model does.
"""

import os
from collections.abc import Callable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain
from typing import TypeVar

Input = TypeVar("Input", bound=Sized)
Output = TypeVar("Output")
_MOST_LANES = 4


def lanes() -> int:
    """As many as the threads that CTranslate2 would take."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(asked)) if asked.isdecimal() else min(os.cpu_count() or 1, _MOST_LANES)


def in_lanes(work: Callable[[Sequence[Input]], list[Output]], inputs: Sequence[Input]) -> list[Output]:
    """`work`'s output for each input, in order. The lanes get like shares of the long inputs and of the short."""
    count = min(lanes(), len(inputs))
    if count <= 1:
        return work(inputs)
    order = sorted(range(len(inputs)), key=lambda at: len(inputs[at]))
    shares = [order[lane::count] for lane in range(count)]
    with ThreadPoolExecutor(count) as pool:
        running = [pool.submit(copy_context().run, work, [inputs[at] for at in share]) for share in shares]
    outputs = dict(zip(chain(*shares), chain(*(lane.result() for lane in running)), strict=True))
    return [outputs[at] for at in range(len(inputs))]
