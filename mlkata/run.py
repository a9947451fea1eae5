"""Runs exercises: from the cache where it can, and otherwise on all cores."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from mlkata.cache import Cache
from mlkata.child.messages import Confinement, Load
from mlkata.course import Course, Exercise
from mlkata.result import ExerciseResult
from mlkata.submission import Files


@contextmanager
def running(
    submission: Files,
    exercises: list[Exercise],
    seed: int,
    use_cache: bool = True,
    confinement: Confinement | None = None,
) -> Iterator[Iterator[ExerciseResult]]:
    """Yields the results in the order asked for, each as soon as it is known."""
    course = submission.course
    cache = Cache(course, seed) if use_cache else None
    loads = [submission.load(exercise) for exercise in exercises]
    known = [cache.get(load) if cache else None for load in loads]
    pending = [load for load, result in zip(loads, known, strict=True) if result is None]

    def merged(fresh: Iterator[ExerciseResult]) -> Iterator[ExerciseResult]:
        for load, result in zip(loads, known, strict=True):
            if result is None:
                result = next(fresh)
                if cache:
                    cache.put(load, result)
            yield result

    with ExitStack() as stack:
        yield merged(
            _start(partial(judge, course, seed, confinement), pending, stack)
            if pending
            else iter([])
        )


def _start(
    work: Callable[[Load], ExerciseResult], loads: list[Load], stack: ExitStack
) -> Iterator[ExerciseResult]:
    # Imported here, so that a run that the cache answers loads none of it.
    from mlkata import workers
    from mlkata.bridge import launch

    count = min(len(loads), workers.cores(), workers.MAX_WORKERS)
    if count == 1:
        launch.prepare()
        return map(work, loads)
    return stack.enter_context(workers.pool(count)).map(work, loads)


def judge(course: Course, seed: int, confinement: Confinement | None, load: Load) -> ExerciseResult:
    """What a worker runs. Only a worker has to import NumPy and Hypothesis."""
    from mlkata.judge import exercise

    return exercise.judge(course, load, seed, confinement)
