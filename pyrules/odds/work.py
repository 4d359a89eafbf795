"""Odds are worked out by generators, so a page can do it in slices and drop it at any time."""

from collections.abc import Generator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Yields a rough fraction done after each run of a rule, and returns the answer.
Work = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    """The answer, with no pauses."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        answer: T = done.value
        return answer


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
