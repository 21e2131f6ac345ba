"""Closing the terminal stops the desk as cleanly as Ctrl+C does."""

import signal
import sys
import threading
from collections.abc import Callable

#: CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
_WINDOWS_ENDINGS = 2, 5, 6
#: Windows keeps only a pointer to its handler.
_handlers: list[object] = []


def when_the_terminal_closes(stop: Callable[[], None]) -> None:
    """Windows ends the process as soon as its handler returns, so that must do the stopping."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event in _WINDOWS_ENDINGS:
                stop()
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    elif threading.current_thread() is threading.main_thread():
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
