"""Video over http. It is fetched here and never by FFmpeg, which would go wherever the server sent it."""

import ssl
import urllib.request
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.parse import unquote, urlsplit

import cv2
import numpy as np

PATIENCE_SECONDS = 10
_LARGEST_PICTURE = 32 * 1024 * 1024
_START, _END, _SCAN = b"\xff\xd8\xff", b"\xff\xd9", 0xDA


class RedirectError(Exception):
    """The camera named another host."""


def fetch(address: str) -> HTTPResponse | None:
    """None if nothing answers. No proxy is asked: a camera is on this network."""
    parts = urlsplit(address)
    host = parts.netloc.rpartition("@")[2]
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if parts.username is not None:
        passwords.add_password(None, host, unquote(parts.username), unquote(parts.password or ""))
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=trusting()),
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPDigestAuthHandler(passwords),
        _SameHostOnly(),
    )
    try:
        reply: HTTPResponse = opener.open(parts._replace(netloc=host).geturl(), timeout=PATIENCE_SECONDS)
    except (OSError, HTTPException, ValueError):
        return None
    return reply


def trusting() -> ssl.SSLContext:
    """Cameras sign their own certificates, so there is nothing to check one against."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def is_mjpeg(reply: HTTPResponse) -> bool:
    """Raises `OSError` or `HTTPException` if the camera has gone quiet."""
    return reply.headers.get_content_maintype() == "multipart" or reply.peek(3).startswith((_START, b"--"))


class _SameHostOnly(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *redirect: Any, **named: Any) -> urllib.request.Request | None:
        request, reply, *_, address = redirect
        old, new = urlsplit(request.full_url), urlsplit(address)
        if (new.hostname, new.port) != (old.hostname, old.port) or new.scheme not in (old.scheme, "https"):
            reply.close()
            raise RedirectError
        return super().redirect_request(*redirect, **named)


class Mjpeg:
    """Reads like one of OpenCV's captures. Cameras get boundaries wrong, so it goes by JPEG's markers."""

    def __init__(self, reply: HTTPResponse | None) -> None:
        self._reply, self._arrived, self._picture = reply, bytearray(), b""

    def grab(self) -> bool:
        try:
            start = self._find(_START, 0)
            # The segments before the scan are stepped over, since one may hold a thumbnail with its own end.
            at = start + 2
            while (segment := self._bytes(at, 4))[0] == 0xFF and segment[1] != _SCAN:
                at += 1 if segment[1] == 0xFF else 2 + int.from_bytes(segment[2:])
            end = self._find(_END, at) + len(_END)
        except (OSError, HTTPException, EOFError):
            return False
        self._picture = bytes(self._arrived[start:end])
        del self._arrived[:end]
        return True

    def retrieve(self) -> tuple[bool, Any]:
        picture = cv2.imdecode(np.frombuffer(self._picture, np.uint8), cv2.IMREAD_COLOR)
        return picture is not None, picture

    def release(self) -> None:
        if self._reply:
            self._reply.close()

    def _find(self, marker: bytes, start: int) -> int:
        while (found := self._arrived.find(marker, start)) < 0:
            start = max(start, len(self._arrived) - len(marker))
            self._receive()
        return found

    def _bytes(self, start: int, count: int) -> bytearray:
        while len(self._arrived) < start + count:
            self._receive()
        return self._arrived[start : start + count]

    def _receive(self) -> None:
        if (
            not self._reply
            or len(self._arrived) > _LARGEST_PICTURE
            or not (more := self._reply.read1(1 << 16))
        ):
            raise EOFError
        self._arrived += more
