"""The library that bridge.cpp builds."""

import ctypes
import json
import os
import threading
import weakref
from pathlib import Path
from typing import Any

_Reply = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)
_library = ctypes.CDLL(str(Path(__file__).with_name("libnative.so")))
_library.hookline_close.argtypes = [ctypes.c_void_p]
_library.hookline_close.restype = None

# After the reply, p is a pointer and n a number.
for _name, _kinds in {"describe": "", "open_task": "pp", "open_batch": "ppnnnp",
                      "open_online": "pp", "reset": "ppppp", "step": "pppp", "save": "pn",
                      "restore": "pppnpp", "record": "pnp", "read_recording": "pp",
                      "act_online": "pp", "poll_online": "ppp"}.items():
    getattr(_library, f"hookline_{_name}").argtypes = [
        _Reply, *(ctypes.c_void_p if kind == "p" else ctypes.c_size_t for kind in _kinds)]


class Caller:
    """Makes one call at a time, and gives its replies or raises its error."""

    def __init__(self) -> None:
        replies: list[bytes] = []
        self._replies = replies
        self._reply = _Reply(lambda first, size: replies.append(ctypes.string_at(first, size)))

    def __call__(self, name: str, *arguments: Any) -> list[bytes]:
        self._replies.clear()
        status = getattr(_library, "hookline_" + name)(self._reply, *arguments)
        if status != 0:
            error = ValueError if status == 1 else RuntimeError
            raise error(self._replies[-1].decode(errors="replace"))
        return self._replies.copy()


def _close(pointer: ctypes.c_void_p, process: int) -> None:
    # A forked process has none of its threads to wait for.
    if os.getpid() == process:
        _library.hookline_close(pointer)


class Handle:
    """One of the library's objects, which Python's threads take turns at."""

    def __init__(self, kind: str, *arguments: Any) -> None:
        self._call = Caller()
        self._lock = threading.Lock()
        self.pointer = ctypes.c_void_p()
        self._call(f"open_{kind}", ctypes.byref(self.pointer), *arguments)
        self._finalizer = weakref.finalize(self, _close, self.pointer, os.getpid())
        # A daemon thread may still be inside it at exit.
        self._finalizer.atexit = False  # type: ignore[misc]

    def call(self, name: str, *arguments: Any) -> list[bytes]:
        with self._lock:
            if not self._finalizer.alive:
                raise RuntimeError("it has been closed")
            return self._call(name, self.pointer, *arguments)

    def close(self) -> None:
        with self._lock:
            self._finalizer()

    def __reduce__(self) -> Any:
        raise TypeError("a race cannot be pickled or copied; use save_state() and restore_state()")


def encoded(options: dict[str, Any]) -> bytes:
    return json.dumps(options).encode()


def path_bytes(path: str | os.PathLike[str]) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError(f"the path {path!r} has a null character")
    return name


DESCRIPTION: dict[str, Any] = json.loads(Caller()("describe")[0])
