"""The least of HTTP and WebSocket, on loopback, so that the load costs less than the server."""

import asyncio
import struct

import orjson

LOOPBACK = "127.0.0.1"
_TEXT, _PING, _PONG = 1, 9, 10


class Refused(Exception):
    @property
    def body(self):
        """A page that is refused has no JSON."""
        text = str(self)
        return orjson.loads(text) if text.startswith("{") else {"code": "page"}

    @property
    def code(self):
        return self.body["code"]


class Http:
    """One connection, for one request at a time."""

    def __init__(self, port, headers=None):
        self.port = port
        self._headers = {} if headers is None else headers

    @property
    def is_closed(self):
        return self._reader.at_eof()

    async def __aenter__(self):
        self._reader, self._writer = await asyncio.open_connection(LOOPBACK, self.port)
        return self

    async def __aexit__(self, *_):
        self.close()

    def close(self):
        self._writer.close()

    async def get(self, path, token=None):
        return await self.ask("GET", path, token)

    async def post(self, path, token=None, **body):
        return orjson.loads(await self.ask("POST", path, token, body))

    async def ask(self, method, path, token=None, body=None):
        body = b"" if method == "GET" else orjson.dumps(body)
        headers = {"Content-Type": "application/json", "Content-Length": len(body)}
        headers |= {"Accept-Encoding": "gzip" if self._headers else "identity", **self._headers}
        self._writer.write(_request(method, path, token, headers) + body)
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.partition(b"content-length:")[2].split()[0])
        answer = await self._reader.readexactly(length)
        if head.split()[1] != b"200":
            raise Refused(answer.decode(errors="replace"))  # A page may be compressed.
        return answer


class Socket(asyncio.Protocol):
    def __init__(self, on_message):
        self._on_message = on_message
        self._unread = b""
        self._upgraded = False
        self._transport = None
        self.is_open = True

    async def open(self, port, path, token=None, headers=None):
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, LOOPBACK, port)
        upgrade = {
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": "A" * 22 + "==",
            "Sec-WebSocket-Version": 13,
        }
        self._transport.write(_request("GET", path, token, upgrade | (headers or {})))

    def close(self):
        if self._transport:
            self._transport.close()

    def connection_lost(self, _):
        self.is_open = False

    def send(self, payload, opcode=_TEXT):
        size = len(payload)
        length = bytes([128 | size]) if size < 126 else struct.pack("!BH", 128 | 126, size)
        self._transport.write(bytes([128 | opcode]) + length + bytes(4) + payload)  # A zero mask.

    def data_received(self, data):
        data = self._unread + data
        if not self._upgraded and b"\r\n\r\n" in data:
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while self._upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + int.from_bytes(data[2:start] or data[1:2])
            if len(data) < end:
                break
            if data[0] & 15 == _TEXT:
                self._on_message(data[start:end])
            elif data[0] & 15 == _PING:
                self.send(data[start:end], _PONG)
            data = data[end:]
        self._unread = data


def _request(method, path, token, headers):
    headers = {
        "Host": LOOPBACK,
        **headers,
        **({"Authorization": f"Bearer {token}"} if token else {}),
    }
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()
