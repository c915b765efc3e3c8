"""This cell checks your answers to the tasks. Run it once. You do not need to read it."""

from collections.abc import Callable
from typing import Any

import numpy as np

TASKS: dict[str, Any] = {}


def check(function: Callable[..., Any]) -> None:
    """Try a task's function on a few examples, and say how it went."""
    task = TASKS[function.__name__]
    for number, (call, right) in enumerate(task["checks"].items()):
        try:
            result = eval(call, {"np": np, function.__name__: function})
        except Exception as error:  # noqa: BLE001
            print(f"✗ {call} stopped with an error.\n  {type(error).__name__}: {error}\n  Hint: {task['hint']}")
            return
        if result is ... or result is None:
            print("○ Not done yet. Make the function return your answer, and run this cell again.")
            print(f"  For example, {call} should give {right}.")
            return
        if not _is_close(result, right):
            slips = [says for gives, says in task["slips"] if number == 0 and _is_close(result, gives)]
            print(f"✗ {call} gives {result}, but it should give {right}.")
            print(f"  {slips[0]}" if slips else f"  Hint: {task['hint']}")
            return
    print(f"✓ Right. {function.__name__} passed all {len(task['checks'])} checks.")


def _is_close(result: Any, right: Any) -> bool:
    try:
        numbers = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        return False
    return numbers.shape == np.shape(right) and np.allclose(numbers, right, rtol=1e-4, atol=1e-9)
