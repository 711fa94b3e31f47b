"""Call a learner's code so that nothing it does can stop the caller.

There is no fork and no signal, so this works on Windows too. The code runs in a thread, and is
stopped by an exception raised inside that thread.
"""

import builtins
import contextlib
import ctypes
import io
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import NoReturn, TypeVar

import numpy as np

T = TypeVar("T")


class OutOfTime(Exception):
    """The code was still running when its time was up."""

    def __init__(self, *, looping: bool) -> None:
        super().__init__("it did not finish in time")
        self.looping = looping  # False: it was waiting, in `time.sleep` for example.


class _Stop(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it pass."""


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() waits for typing. Take every value from the arguments instead.")


@contextlib.contextmanager
def _unattended() -> Iterator[None]:
    """No printing, warnings or waiting for the keyboard."""
    saved = sys.stdout, sys.stderr, builtins.input
    sys.stdout, sys.stderr, builtins.input = _Discard(), _Discard(), _no_input
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        sys.stdout, sys.stderr, builtins.input = saved


def _stop(thread: threading.Thread) -> None:
    # More than once, because a bare `except:` inside the loop swallows one.
    for _ in range(200):
        if not thread.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_Stop)
        )
        thread.join(0.001)


def guarded(work: Callable[[], T], seconds: float) -> T:
    """What `work()` returns or raises, or OutOfTime. Its printing and warnings are dropped."""
    returned: list[T] = []
    raised: list[Exception] = []

    def run() -> None:
        try:
            with np.errstate(all="ignore"):
                returned.append(work())
        except Exception as error:
            raised.append(error)
        except BaseException as error:
            stopped = RuntimeError(f"{type(error).__name__} stops the program. Use return instead.")
            raised.append(stopped.with_traceback(error.__traceback__))

    def run_until_stopped() -> None:
        with contextlib.suppress(_Stop):
            run()

    thread = threading.Thread(target=run_until_stopped, daemon=True)
    with _unattended():
        thread.start()
        try:
            thread.join(seconds)
            late = thread.is_alive()
        finally:
            _stop(thread)  # Also when the learner presses the stop button.
    if late:
        raise OutOfTime(looping=not thread.is_alive())
    if raised:
        raise raised[0]
    return returned[0]
