"""An upload button for files of a useful size.

ipywidgets' FileUpload sends a file as one message. Past 10 MiB, Jupyter's server drops the
connection and nobody is told. Here the kernel asks for one small piece at a time.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

PIECE = 1_000_000
MOST_BYTES = 40_000_000  # reading takes twelve times as much, and Binder promises 1 GB


class Upload(anywidget.AnyWidget):
    """Calls arrived(name, content) with each whole file, or failed(reason)."""

    _esm = traitlets.Unicode(Path(__file__).with_suffix(".js").read_text("utf-8")).tag(sync=True)
    description = traitlets.Unicode("Upload a file…").tag(sync=True)

    def __init__(self, arrived: Callable[[str, bytes], Any], failed: Callable[[str], Any]) -> None:
        super().__init__()
        self._arrived, self._failed = arrived, failed
        self._file: dict[str, Any] = {}
        self._content = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: Any, event: dict[str, Any], buffers: list[Any]) -> None:
        if event["do"] == "start":
            self._file, self._content = event, bytearray()
        elif event["id"] != self._file.get("id"):
            return  # another file has been chosen since
        self._content += b"".join(buffers)
        name, size, got = self._file["name"], self._file["size"], len(self._content)
        if size > MOST_BYTES:
            self._finish()
            self._failed(
                f"{name} is over the {MOST_BYTES / 1e6:.0f} MB that can be uploaded here. "
                "Put it in this notebook's folder, press Read again, and pick it from the list."
            )
        elif got == size:
            self._arrived(name, self._finish())
        elif event["do"] == "start" or any(map(len, buffers)):
            self.send({"id": event["id"], "start": got, "stop": got + PIECE})
        else:
            self._finish()
            self._failed(f"The browser could not read all of {name}. Close it, and try again.")

    def _finish(self) -> bytes:
        self.send({"id": self._file["id"]})
        content, self._file, self._content = bytes(self._content), {}, bytearray()
        return content
