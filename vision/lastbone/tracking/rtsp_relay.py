"""Stands between FFmpeg and an RTSP camera, since nothing else stops FFmpeg from following a redirect."""

import re
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from lastbone.tracking.http_video import PATIENCE_SECONDS, trusting

_REDIRECT = re.compile(rb"RTSP/\d\.\d\s+3")
_SETUP = re.compile(rb"SETUP .*?(CSeq: \d+)", re.DOTALL)


class Relay:
    """Carries one connection, made to `address` on this computer, and cuts it at a redirect."""

    def __init__(self, camera: str) -> None:
        self.redirected = False
        self._camera = parts = urlsplit(camera)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(PATIENCE_SECONDS)
        user = "".join(parts.netloc.rpartition("@")[:2])
        here = f"{user}127.0.0.1:{self._listener.getsockname()[1]}"
        self.address = parts._replace(scheme="rtsp", netloc=here).geturl()
        threading.Thread(target=self._carry, daemon=True).start()

    def _carry(self) -> None:
        with suppress(OSError, UnicodeError):
            with self._listener:
                near = self._listener.accept()[0]
            with near, self._connect() as far:
                threading.Thread(target=_pass_on, args=[near, far], daemon=True).start()
                try:
                    seen = b""
                    while more := far.recv(1 << 16):
                        if _REDIRECT.search(seen := seen[-16:] + more):
                            self.redirected = True
                            break
                        near.sendall(more)
                finally:
                    near.shutdown(socket.SHUT_RDWR)

    def _connect(self) -> socket.socket:
        parts, secure = self._camera, self._camera.scheme == "rtsps"
        far = socket.create_connection(
            (parts.hostname, parts.port or (322 if secure else 554)), PATIENCE_SECONDS
        )
        return trusting().wrap_socket(far, server_hostname=parts.hostname) if secure else far


def _pass_on(near: socket.socket, far: socket.socket) -> None:
    with suppress(OSError, ValueError):
        while more := near.recv(1 << 16):
            # OpenCV 4.11 asks for UDP first, which the relay cannot carry. Refused that, it asks for TCP.
            if (setup := _SETUP.match(more)) and b"RTP/AVP/TCP" not in more:
                near.sendall(b"RTSP/1.0 461 Unsupported Transport\r\n%s\r\n\r\n" % setup[1])
            else:
                far.sendall(more)
        far.shutdown(socket.SHUT_RDWR)
