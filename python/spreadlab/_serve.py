"""The workbench."""

from __future__ import annotations

import contextlib
import os
import time
import webbrowser
from typing import TYPE_CHECKING

from . import _checks, _native, _sources
from ._map import ReadOptions, checked

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LAST_PORT = 65535
_NAP_SECONDS = 60


def serve(
    map: str | os.PathLike[str] | None = None,
    *,
    port: int = 0,
    no_open: bool = False,
    largest_part: bool = False,
    **options: Unpack[ReadOptions],
) -> None:
    """Runs the workbench on this machine, prints its address and opens it. It returns at KeyboardInterrupt.

    Args:
        map: The path of a map to start with.
        port: The port, or 0 for a free one.
        no_open: Whether to open no browser.
        largest_part: Whether to keep only the largest connected part.
        **options: The keywords of `read`.

    Raises:
        ValueError, TypeError: If an argument cannot be used. The message names it.
        OSError: If the file cannot be read, or the port is taken.
    """
    if map is not None and not isinstance(map, str | os.PathLike):
        raise TypeError(f"map: expected a path, not {type(map).__name__}")
    if _checks.whole("port", port) > _LAST_PORT:
        raise ValueError(f"port: {port} is above {_LAST_PORT}")
    opens = not _checks.flag("no_open", no_open)
    fields = _sources.fields(checked(options)) | {"largest_part": _checks.flag("largest_part", largest_part)}
    with contextlib.closing(_native.Workbench(map, fields, port)) as workbench, contextlib.suppress(KeyboardInterrupt):
        print(workbench.address, flush=True)
        if opens:
            webbrowser.open(workbench.address)
        while True:
            time.sleep(_NAP_SECONDS)
