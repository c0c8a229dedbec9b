import json
import threading
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from lexc.runtime.building.cache import FOLDER, Cache
from lexc.runtime.model.progress import silent
from lexc.runtime.shards.workers import Workers
from lexc.workbench.browser.live import LiveProject
from lexc.workbench.browser.server import serving
from lexc.workbench.building import Environment

# With no pack, a build takes a moment.
RULES = "list negator += 不\nword 干净 -> 0.5\nword 热情 -> 0.6\nword 脏 -> -0.7\nword 吵 -> -0.4\n"
TEXTS = [
    *(f"{number}号，很干净,1" for number in range(5)),
    *(f"{number}楼，脏,0" for number in range(4)),
    *(f"{number}楼有蟑螂,0" for number in range(2)),
    "前台熱情，走廊不吵,1",
    "<img src=x onerror=alert(1)>很吵</script>,0",
]


class Workbench:
    def __init__(self, project, address, one_time_address):
        self.project, self.address, self.one_time_address = project, address, one_time_address
        self.host, self.query = urlsplit(address).netloc, urlsplit(address).query

    def request(self, target, body=None, **headers):
        connection = HTTPConnection(self.host, timeout=120)
        try:
            connection.request("GET" if body is None else "POST", target, body, headers)
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def ask(self, action, /, status=200, **given):
        found, content, headers = self.request(f"/{action}?{self.query}", json.dumps(given))
        assert found == status, content
        return json.loads(content) if "Content-Disposition" not in headers else content

    def refused(self, action, /, **given):
        answer = self.ask(action, 400, **given)
        return answer["code"] or answer["message"]

    def upload(self, name, content, **more):
        return json.loads(self.request(f"/upload?{self.query}&{urlencode({'name': name, **more})}", content)[1])

    def settled(self):
        self.project.settled()
        return self.ask("state")


@pytest.fixture
def start(write):
    """Serves the working folder."""
    with ExitStack() as stack:

        def started():
            project = LiveProject(Environment(Cache(Path(FOLDER)), Workers(), silent, False))
            builder = threading.Thread(target=project.run)
            stack.callback(builder.join)
            bench = Workbench(project, *stack.enter_context(serving(project, 0)))
            builder.start()
            bench.settled()
            return bench

        yield started


@pytest.fixture
def bench(start, write):
    """A small labelled project, built."""
    write("lexc.toml", 'corpus = "texts.csv"\nlabel-column = "label"\nrules = "my.rules"\nembedding = "none"\n')
    write("texts.csv", "\n".join(["text,label", *TEXTS]))
    write("my.rules", RULES)
    return start()
