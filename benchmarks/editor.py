"""The time from an edit to its diagnostics, as an editor sees it."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

QUORUM = "managedLedgerDefaultAckQuorum="


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    @staticmethod
    def frame(method: str, params: object, **more: int) -> bytes:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def exchange(self, frame: bytes) -> Any:
        """Sends a message and returns the next one from the server."""
        self.input.write(frame)
        self.input.flush()
        length = int(self.output.readline().split(b":")[1])
        self.output.readline()
        return json.loads(self.output.read(length))


def edit_milliseconds(mqlint: str, file: Path, edits: int) -> float:
    """The median over edits that break and mend a broker.conf's quorum by turns."""
    sound, times = file.read_text(), []
    texts = [sound.replace(f"{QUORUM}2", f"{QUORUM}5"), sound]
    pipe = subprocess.PIPE
    with subprocess.Popen([mqlint, "lsp"], cwd=file.parent, stdin=pipe, stdout=pipe) as process:
        server = Server(process)
        server.exchange(server.frame("initialize", {"capabilities": {}}, id=1))
        document = {"uri": file.as_uri(), "languageId": "conf", "version": 0}
        server.exchange(server.frame("textDocument/didOpen", {"textDocument": document | {"text": sound}}))
        for edit in range(edits):
            text = texts[edit % 2]
            change = {"textDocument": document | {"version": edit + 1}, "contentChanges": [{"text": text}]}
            frame = server.frame("textDocument/didChange", change)
            start = time.perf_counter()
            shown = server.exchange(frame)["params"]["diagnostics"]
            times.append(1000 * (time.perf_counter() - start))
            if any(it["code"] == "ledger-quorum-order" for it in shown) == (text == sound):
                raise SystemExit("the diagnostics do not follow the edits")
    return statistics.median(times)
