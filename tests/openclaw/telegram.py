"""As much of Telegram's Bot API as OpenClaw's channel needs, on loopback."""

import contextlib
import itertools
import json
import queue
import time
from http.server import BaseHTTPRequestHandler

from tests.openclaw.gateway import Loopback
from tests.support.home import wait_for


class Telegram(Loopback):
    def __init__(self):
        super().__init__(_Methods)
        self._updates = queue.Queue()
        self._numbers = itertools.count(1)
        self._replies = []

    def channel(self, *allowed):
        return {
            "botToken": "999:test",
            "apiRoot": self.url,
            "dmPolicy": "allowlist",
            "allowFrom": list(map(str, allowed)),
            "groupPolicy": "open",
            "groups": {"*": {"requireMention": False}},
        }

    def write(self, sender, chat, text):
        """Returns once the agent has replied. A group's id is negative."""
        self._replies.clear()
        message = self._message(chat, text) | {"from": {"id": sender, "is_bot": False, "first_name": f"P{sender}"}}
        self._updates.put({"update_id": message["message_id"], "message": message})
        wait_for(lambda: "Noted" in str(self._replies), 90)

    def answer(self, method, body):
        if method == "getMe":
            return {"id": 999, "is_bot": True, "first_name": "Bot", "username": "test_bot"}
        if method == "getUpdates":
            with contextlib.suppress(queue.Empty):
                return [self._updates.get(timeout=1)]
            return []
        if method.startswith(("send", "edit")) and "Message" in method:
            self._replies.append(body)
            return self._message(int(json.loads(body)["chat_id"]), "Sent")
        return True

    def _message(self, chat, text):
        place = {"id": chat, "type": "private" if chat > 0 else "group"}
        return {"message_id": next(self._numbers), "date": int(time.time()), "chat": place, "text": text}


class _Methods(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        result = self.server.answer(self.path.rpartition("/")[2], body)
        with contextlib.suppress(ConnectionError):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"ok": True, "result": result}).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass
