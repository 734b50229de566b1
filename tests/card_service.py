"""A stand-in for the services that publish card data, on loopback."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread


def page(value, pack=bytes):
    return 200, {}, pack(json.dumps(value).encode())


class CardService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.listing = f"{self.url}/bulk-data"
        self.pages, self.requests = {}, []
        self.flowing = Event()
        """While it is clear, the file of cards stops half way."""
        self.flowing.set()

    def publish(self, *names):
        """As Scryfall would: creatures with these names."""
        creature = {
            "object": "card",
            "type_line": "Creature — Bear",
            "mana_cost": "{0}",
            "power": "2",
            "toughness": "2",
        }
        self.pages["/bulk-data"] = page({"data": [{"type": "oracle_cards", "download_uri": f"{self.url}/cards"}]})
        self.pages["/cards"] = page([creature | {"name": name, "oracle_id": name} for name in names])

    def handle_error(self, *_):
        """A downloader may hang up."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        if self.path == "/cards":
            self.server.flowing.wait()
        self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


@contextmanager
def card_service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with CardService() as service:
        Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.flowing.set()
            service.shutdown()
