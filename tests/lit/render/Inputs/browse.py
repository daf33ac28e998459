"""Opens a page in Chromium, presses keys, and prints what it shows after each.

In the place of a key, `click:TEXT` clicks the box whose tooltip has that text.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

page, *keys = sys.argv[1:]
signal.alarm(240)
heard: Counter[str] = Counter()
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync --remote-debugging-pipe"
# Chromium does not start as root with its sandbox.
FLAGS += " --no-sandbox" * (os.geteuid() == 0)
CLICK = """[...document.querySelectorAll('main [data-link]')]
  .find((box) => box.textContent.includes(%s))
  .dispatchEvent(new MouseEvent('click', {bubbles: true}))"""
# It reads commands from descriptor 3, and answers on 4.
COMMAND = f'exec chromium {FLAGS} --user-data-dir="$0" 3<&0 4>&1 </dev/null >/dev/null 2>&1'

with (
    tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    subprocess.Popen(
        ["sh", "-c", COMMAND, profile], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as browser,
):
    session: dict[str, str] = {}

    def receive() -> Any:
        assert browser.stdout
        text = b""
        while (byte := browser.stdout.read(1)) != b"\0":
            assert byte, "Chromium has ended"
            text += byte
        message = json.loads(text)
        heard[message.get("method", "")] += 1
        return message

    def call(method: str, **parameters: object) -> Any:
        assert browser.stdin
        request = {"id": 1, "method": method, "params": parameters} | session
        browser.stdin.write(json.dumps(request).encode() + b"\0")
        browser.stdin.flush()
        while "id" not in (message := receive()):
            pass
        return message["result"]

    def value(expression: str) -> Any:
        return call("Runtime.evaluate", expression=expression)["result"]["value"]

    target = call("Target.createTarget", url="about:blank")
    session = call("Target.attachToTarget", flatten=True, **target)
    for domain in ("Page", "Network", "Runtime", "Log"):
        call(f"{domain}.enable")
    call("Page.navigate", url=Path(page).resolve().as_uri())
    while not value("location.protocol == 'file:' && document.readyState == 'complete'"):
        pass
    strays = 0
    for key in keys:
        if key.startswith("click:"):
            value(CLICK % json.dumps(key.removeprefix("click:")))
        else:
            call("Input.dispatchKeyEvent", type="keyDown", key=key)
        print(f"== {key}:", value("document.querySelector('output').textContent"))
        print(value("document.querySelector('main header').innerText"))
        print("graph:", *value("document.querySelector('main svg').textContent").split())
        print(value("document.querySelector('main pre').textContent"))
        strays += value("document.querySelectorAll('img, script').length") - 1
    print(
        f"elements from the IR: {strays}, requests: {heard['Network.requestWillBeSent']},",
        f"dialogs: {heard['Page.javascriptDialogOpening']},",
        f"errors: {heard['Runtime.exceptionThrown'] + heard['Log.entryAdded']}",
    )
    session = {}
    call("Browser.close")
