"""The only Python that touches the browser."""

import json

from pyscript import ffi, window

from .app import App


def connect() -> None:
    """Hand the page one function, which answers a JSON message with a JSON reply."""
    app = App()

    def handle(message: str) -> str:
        return json.dumps(app.handle(json.loads(message)), separators=(",", ":"), allow_nan=False)

    window.dispatchEvent(window.CustomEvent.new("rangeband:connect", detail=ffi.create_proxy(handle)))
