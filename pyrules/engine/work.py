"""Long work as a generator, so that a page can do it in slices and drop it at any time."""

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


def part(work: Work[T], index: int, count: int) -> Work[T]:
    """`work`, with its progress reported as that of the part at `index` among `count`."""
    return _rescaled(work, index / count, 1 / count)


def in_turn(works: Sequence[Work[T]]) -> Work[list[T]]:
    """The answer of each, with one progress for them all."""
    answers = []
    for index, work in enumerate(works):
        answers.append((yield from part(work, index, len(works))))
    return answers


def at_progress(done: float, work: Work[T]) -> Work[T]:
    """`work` as a detail of something larger, of which the fraction `done` is behind."""
    return _rescaled(work, done, 0)


def _rescaled(work: Work[T], start: float, width: float) -> Work[T]:
    try:
        while True:
            yield start + width * next(work)
    except StopIteration as done:
        answer: T = done.value
        return answer
