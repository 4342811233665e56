"""A stand-in for a language model on loopback, which speaks the protocol and can misbehave."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-fictional-0123456789"
TOKENS = 100  # of each answer


def as_list(question):
    """A right answer to any question about a tree: its units in one list."""
    texts = list(question["units"].values())
    tree = ["Sequence", "NN", *range(1, len(texts) + 1)]
    return {"tree": tree, "topics": [text[:6] for text in texts], "lead": texts[0][:8]}


def completion(content, finish_reason="stop", **message):
    message |= {"role": "assistant", "content": content}
    choices = [{"index": 0, "message": message, "finish_reason": finish_reason}]
    return 200, {}, {"choices": choices, "usage": {"total_tokens": TOKENS}}


class StandIn(ThreadingHTTPServer):
    """`script` holds the next replies: each a text, (status, headers, body), or "hang"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer, self.script, self.requests = as_list, [], []
        self.ended = threading.Event()

    def reply(self, request):
        self.requests.append(request)
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        questions = (one["content"] for one in request["messages"] if one["role"] == "user")
        question = json.loads([text for text in questions if text.startswith("{")][-1])
        return json.dumps(self.answer(question), ensure_ascii=False)

    def sent(self):
        return "".join(one["content"] for request in self.requests for one in request["messages"])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply(request | {"authorization": self.headers["Authorization"]})
        if reply == "hang":  # with the blanks by which some servers keep a connection open
            self.send_response(200)
            self.end_headers()
            with suppress(OSError):
                while not self.server.ended.wait(0.1):
                    self.wfile.write(b"\n")
            return
        status, headers, body = completion(reply) if isinstance(reply, str) else reply
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()
