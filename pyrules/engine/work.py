"""Long work as a generator, so that a page can take taps between its steps."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

T = TypeVar("T")
Item = TypeVar("Item")
Work = Generator[float, None, T]
"""Yields the share that is done, from 0 to 1, and returns the result."""


def each(function: Callable[[Item], T], items: Sequence[Item]) -> Work[list[T]]:
    results = []
    for done, item in enumerate(items):
        yield done / len(items)
        results.append(function(item))
    return results


def finish(work: Work[T]) -> T:
    """The result, with no pause."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
