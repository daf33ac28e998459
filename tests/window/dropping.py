"""Drops a file on a window as a file manager does, by the XDND protocol. Needs Debian's Python.

dropping.py WINDOW_ID PATH
"""

import sys
from pathlib import Path

from Xlib import X, display
from Xlib.protocol import event

VERSION = 5


def drop(window_id: int, path: Path) -> None:
    server = display.Display()
    atom = server.intern_atom
    target = server.create_resource_object("window", window_id)
    source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def send(kind: str, *words: int) -> None:
        data = (32, [source.id, *words, 0, 0, 0, 0][:5])
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=data))
        server.flush()

    send("XdndEnter", VERSION << 24, atom("text/uri-list"))
    send("XdndPosition", 0, 300 << 16 | 300, X.CurrentTime, atom("XdndActionCopy"))
    send("XdndDrop", 0, X.CurrentTime)
    while True:
        asked = server.next_event()
        if asked.type == X.ClientMessage and asked.client_type == atom("XdndFinished"):
            return
        if asked.type == X.SelectionRequest:
            uris = f"{path.as_uri()}\r\n".encode()
            asked.requestor.change_property(asked.property, asked.target, 8, uris)
            fields = ("time", "requestor", "selection", "target", "property")
            answer = event.SelectionNotify(**{name: getattr(asked, name) for name in fields})
            asked.requestor.send_event(answer)
            server.flush()


if __name__ == "__main__":
    drop(int(sys.argv[1]), Path(sys.argv[2]))
