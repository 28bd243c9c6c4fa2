"""A stand-in for Discord on the loopback interface: enough of its API to drive the real process."""

import asyncio
import json
import os
import signal
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import count
from pathlib import Path

from aiohttp import web

from tests.loopback.payloads import APPLICATION, BOT_USER, interaction, message

ROOT = Path(__file__).parents[2]
TOKEN = "stand-in.secret.token"


@dataclass
class Exchange:
    """One interaction, and all that the bot sent in answer."""

    payload: dict
    sent_at: float = 0
    acknowledged: asyncio.Future = field(default_factory=asyncio.Future)  # its delay, in seconds
    answered: asyncio.Future = field(default_factory=asyncio.Future)  # its first message
    deferred: bool = False
    deferred_privately: bool = False
    messages: list = field(default_factory=list)

    @property
    def text(self):
        return text_of(self.messages)

    @property
    def refused(self):
        return any(e.get("color") == 0xED4245 for m in self.messages for e in m.get("embeds", ()))


@dataclass
class Fault:
    method: str
    path: str
    status: int
    code: int = 0
    times: int = 1
    held_until: asyncio.Event | None = None


def text_of(messages):
    return json.dumps(messages, ensure_ascii=False)


def _json(body, status=200, headers=None):
    # discord.py compares the content type exactly, so it must carry no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def until(condition, seconds=20):
    """Waits for something that the other process is doing."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


class StandIn:
    def __init__(self, folder, *, shards=1, remember=True):
        self.folder, self.shards, self.remember = folder, shards, remember
        self.faults, self.processes, self.guilds = [], [], []
        self.exchanges, self.sockets = {}, {}
        self.posts, self.edits = defaultdict(list), defaultdict(list)
        self.requests = self.resumes = 0
        self._ids, self._sequence = count(int(time.time() * 1000 - 1420070400000) << 22), count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.add_routes(
            [web.get("/", self._gateway), web.route("*", "/api/v10{path:.*}", self._api)]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exception):
        for process in self.processes:
            await self.stop(process, signal.SIGKILL)
        await self._runner.cleanup()

    async def spawn(self, *arguments, module="tests.loopback.launch", **environment):
        plain = {name: v for name, v in os.environ.items() if not name.lower().endswith("_proxy")}
        ours = {"PYTHONPATH": str(ROOT), "STAND_IN_PORT": str(self.port), "DISCORD_TOKEN": TOKEN}
        with (self.folder / "log.txt").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", module, *arguments),
                cwd=self.folder,
                env=plain | ours | environment,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    async def start(self, *arguments, shard=0, **options):
        """Starts the bot, and waits until it has the shard."""
        self.sockets.pop(shard, None)
        process = await self.spawn("serve", *arguments, **options)
        await until(lambda: shard in self.sockets or process.returncode is not None, 60)
        assert process.returncode is None, self.log
        return process

    async def stop(self, process, how=signal.SIGTERM):
        if process.returncode is None:
            process.send_signal(how)
        return await process.wait()

    @property
    def log(self):
        return (self.folder / "log.txt").read_text()

    async def dispatch(self, guild, event, data):
        frame = {"op": 0, "s": next(self._sequence), "t": event, "d": data}
        await self.sockets[(guild >> 22) % self.shards].send_str(json.dumps(frame))

    async def send(self, line, user=1, channel=10, guild=1 << 30):
        """Sends a typed command, or the press of a button, without waiting for its answer."""
        exchange = Exchange(interaction(next(self._ids), line, user, channel, guild))
        self.exchanges[exchange.payload["token"]] = exchange
        await self.deliver(exchange)
        return exchange

    async def deliver(self, exchange):
        exchange.sent_at = time.perf_counter()
        await self.dispatch(
            int(exchange.payload["guild_id"]), "INTERACTION_CREATE", exchange.payload
        )

    async def ask(self, *lines, **where):
        for line in lines:
            exchange = await self.send(line, **where)
            await asyncio.wait_for(asyncio.shield(exchange.answered), 30)
        return exchange

    async def exported(self, **where):
        exchange = await self.ask("/encounter export format:json", **where)
        return json.loads(exchange.messages[0]["file"]) if not exchange.refused else None

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            frame = json.loads(frame.data)
            if frame["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame["op"] in (2, 6):
                await self._welcome(socket, frame)
        return socket

    async def _welcome(self, socket, frame):
        resuming = frame["op"] == 6
        shard = int(frame["d"]["session_id"]) if resuming else frame["d"]["shard"][0]
        ready = {
            "user": BOT_USER,
            "guilds": [{"id": str(id), "unavailable": True} for id in self.guilds],
            "session_id": str(shard),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/",
            "shard": [shard, self.shards],
        }
        event, data = ("RESUMED", {}) if resuming else ("READY", ready)
        await socket.send_json({"op": 0, "s": next(self._sequence), "t": event, "d": data})
        self.sockets[shard] = socket
        self.resumes += resuming

    async def _api(self, request):
        method, path = request.method, request.match_info["path"]
        self.requests += 1
        body = await _body(request)
        for fault in self.faults:
            if fault.times and fault.method == method and fnmatch(path, fault.path):
                fault.times -= 1
                if fault.held_until:
                    await fault.held_until.wait()
                error = {"message": "Injected", "code": fault.code, "retry_after": 0.2}
                if fault.status != 200:
                    return _json(error, fault.status, {"Via": "1.1 stand-in"})
        match path.strip("/").split("/"):
            case ["interactions", id, token, "callback"]:
                return self._callback(id, token, body)
            case ["webhooks", _, token, *_]:
                self._answer(self.exchanges.get(token), body)
                return _json(message(next(self._ids), 0))
            case ["channels", channel, "messages", *id] if method in ("POST", "PATCH"):
                posted = body | {"id": id[0] if id else str(next(self._ids))}
                if self.remember:
                    (self.edits if id else self.posts)[int(channel)].append(posted)
                return _json(message(posted["id"], channel))
            case ["channels", *_]:
                return web.Response(status=204)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {
            "url": f"ws://127.0.0.1:{self.port}/",
            "shards": self.shards,
            "session_start_limit": limit,
        }
        known = {
            "/users/@me": BOT_USER,
            "/oauth2/applications/@me": APPLICATION,
            "/gateway/bot": gateway,
        }
        return _json(known.get(path, []))

    def _callback(self, id, token, body):
        exchange = self.exchanges.get(token)
        if exchange is None or exchange.acknowledged.done():
            return _json({"message": "Already acknowledged", "code": 40060}, 400)
        exchange.acknowledged.set_result(time.perf_counter() - exchange.sent_at)
        exchange.deferred = body["type"] == 5
        exchange.deferred_privately = exchange.deferred and body["data"]["flags"] == 64
        if not exchange.deferred:
            self._answer(exchange, body["data"] | {"file": body.get("file")})
        return _json({"interaction": {"id": id, "type": 2}})

    def _answer(self, exchange, body):
        if exchange is None:
            return
        exchange.messages.append(body)
        if not exchange.answered.done():
            exchange.answered.set_result(body)
        if not self.remember:
            del self.exchanges[exchange.payload["token"]]


async def _body(request):
    if request.content_type.startswith("multipart"):
        form = await request.post()
        return json.loads(form["payload_json"]) | {"file": form["files[0]"].file.read().decode()}
    return await request.json() if request.can_read_body else {}
