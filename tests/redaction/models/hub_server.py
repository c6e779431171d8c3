"""A small Hugging Face on this machine, for the real client to download from."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    """It has one model, under any name. `main` is the revision that was published last."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.revisions, self.requests, self.refusal = {}, [], None

    def publish(self, revision, weights):
        self.revisions[revision] = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": weights}


@contextmanager
def serving(hub):
    with hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        asked = re.search(r"/(revision|tree|resolve)/(\w+)/?([\w.]*)", self.path)
        if hub.refusal or not asked:
            return self._answer(*hub.refusal or [404])
        kind, revision, name = asked.groups()
        revision = list(hub.revisions)[-1] if revision == "main" else revision
        if not (files := hub.revisions.get(revision)):
            return self._answer(404)
        if kind == "resolve":
            return self._answer(200, {"ETag": _id(files[name]), "X-Repo-Commit": revision}, files[name])
        tree = [{"type": "file", "path": name, "size": len(data), "oid": _id(data)} for name, data in files.items()]
        return self._answer(200, {}, json.dumps(tree if kind == "tree" else {"id": "a/b", "sha": revision}).encode())

    do_HEAD = do_CONNECT = do_GET

    def _answer(self, status, headers=None, body=b""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def _id(data):
    return hashlib.sha1(data).hexdigest()
