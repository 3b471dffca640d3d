"""A Streamlit page is blank until its script runs and its websocket opens. Only its own HTML can say why."""

import htpy as h
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_STYLE = """
#no-websocket { position: fixed; top: 15vh; left: 0; right: 0; z-index: 1000300;
  max-width: 24rem; margin: auto;
  padding: 1rem 1.5rem; border-radius: 1rem; background: #fffdf8; color: #1d2925; font: 1.15rem/1.4 system-ui;
  visibility: hidden; animation: appear 0s 8s forwards; }
body:has(#drawn, [data-testid=stAlert]) #no-websocket { display: none; }
@keyframes appear { to { visibility: visible; } }"""
_NOTICE = h.div("#no-websocket")[
    h.p[h.b["Last Bone has not connected yet."], " On slow Wi-Fi, give it a little longer."],
    h.p[
        "If this stays, something is refusing the page's websocket. Turn off any VPN or proxy, and reload. "
        "If the address starts with https, this phone cannot film: scan your table's usual code."
    ],
]
# Streamlit's script needs what came with iOS 16.4, such as this lookbehind. Written for any browser to run.
_TOO_OLD = """
try { new RegExp("(?<=a)b"); } catch (error) {
  var notice = document.getElementById("no-websocket");
  notice.textContent = "This browser is too old for Last Bone. An iPhone or iPad needs iOS 16.4 or later. " +
    "Update it in Settings, or ask somebody at your table to enter your score.";
  notice.style.visibility = "visible";
}"""
_ADDED = f"<style>{_STYLE}</style>{_NOTICE}<script>{_TOO_OLD}</script>".encode()
# With these, the page might come compressed, in part, or not at all.
_UNWANTED = b"accept-encoding", b"range", b"if-none-match", b"if-modified-since"


class ExplainNoWebsocket:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or "text/html" not in Headers(scope=scope).get("accept", ""):
            await self._app(scope, receive, send)
            return
        is_page = False

        async def adding(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if is_page := headers.get("content-type", "").startswith("text/html"):
                    del headers["content-length"]
            elif is_page:
                message["body"] = message.get("body", b"").replace(b"</body>", _ADDED + b"</body>")
            await send(message)

        plain = [header for header in scope["headers"] if header[0] not in _UNWANTED]
        await self._app({**scope, "headers": plain}, receive, adding)
