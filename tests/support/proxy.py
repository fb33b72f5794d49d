"""A reverse proxy on loopback, which can be as unkind as an office's or a hotel's."""

import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy(socketserver.ThreadingTCPServer):
    """It answers 502 while the site is down, and refuses WebSockets unless `passes_sockets`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site_url, passes_sockets=True):
        super().__init__(("127.0.0.1", 0), None)
        self.site = urlsplit(site_url)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.passes_sockets = passes_sockets
        self.sizes = []
        """Of all that the site sends: headers, sockets and workers too."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, request, client_address):
        with suppress(OSError):
            first = request.recv(65536)
            if b"upgrade: websocket" in first.lower() and not self.passes_sockets:
                _refuse(request, b"403 Forbidden")
                return
            try:
                site = socket.create_connection((self.site.hostname, self.site.port))
            except ConnectionRefusedError:
                _refuse(request, b"502 Bad Gateway")
                return
            with site:
                site.sendall(first)
                threading.Thread(target=_relay, args=(request, site, []), daemon=True).start()
                _relay(site, request, self.sizes)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def _refuse(browser, status):
    head = b"HTTP/1.1 %b\r\nConnection: close\r\nContent-Length: %d\r\n\r\n" % (status, len(status))
    browser.sendall(head + status)


def _relay(source, sink, sizes):
    with suppress(OSError):
        while chunk := source.recv(65536):
            sizes.append(len(chunk))
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)
