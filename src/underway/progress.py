"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]  # the stage, steps done, and steps in all


def no_progress(stage: str, done: int, total: int | None) -> None:
    pass
