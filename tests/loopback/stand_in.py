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

from tests.loopback.payloads import (
    APPLICATION,
    BOT_USER,
    as_registered,
    interaction,
    is_too_large,
    message,
)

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
    retry_after: float = 0.2
    done_anyway: bool = False  # as when a proxy gives up on a request that went through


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
        self.channel = 10  # where commands go unless they say otherwise
        self.posts, self.edits = defaultdict(list), defaultdict(list)
        self.requests = self.resumes = self.syncs = 0
        self.application, self.commands = APPLICATION, []
        self.pins, self.private_threads, self._nonces = defaultdict(list), set(), {}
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

    async def send(self, line, user=1, channel=None, guild=1 << 30, altered=(), **more):
        """Sends a typed command, or the press of a button, without waiting for its answer."""
        channel = channel or self.channel
        exchange = Exchange(interaction(next(self._ids), line, user, channel, guild, **more))
        exchange.payload["data"] = exchange.payload["data"] | dict(altered)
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
                if fault.done_anyway:
                    self._serve(request, path, body)
                if fault.status == 0:  # the connection drops
                    request.transport.abort()
                if fault.status != 200:
                    return _error(fault.status or 500, fault.code, retry_after=fault.retry_after)
        return self._serve(request, path, body)

    def _serve(self, request, path, body):
        method = request.method
        if self.remember and isinstance(body, dict) and is_too_large(body.get("data", body)):
            return _error(400, 50035)
        match path.strip("/").split("/"):
            case ["interactions", id, token, "callback"]:
                return self._callback(id, token, body)
            case ["webhooks", _, token, *_] if method == "GET":
                return self._original(self.exchanges.get(token))
            case ["webhooks", _, token, *_]:
                id = self._answer(self.exchanges.get(token), body)
                return _json(message(id, 0))
            case ["channels", channel, *_] if int(channel) in self.private_threads:
                return _error(403, 50001)
            case ["channels", channel, "messages", *id] if method in ("POST", "PATCH"):
                return _json(message(self._post(int(channel), body, *id), channel))
            case ["channels", channel, *_, id]:
                self.pins[int(channel)].append((method, id))
                return web.Response(status=204)
            case ["guilds", id]:
                return _json({"id": id}) if int(id) in self.guilds else _error(404, 10004)
            case ["applications", _, "commands"]:
                if method == "PUT":
                    self.syncs += 1
                    self.commands = [as_registered(each, next(self._ids)) for each in body]
                return _json(self.commands)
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
            "/oauth2/applications/@me": self.application,
            "/gateway/bot": gateway,
        }
        return _json(known.get(path, []))

    def _post(self, channel, body, edited=None):
        posted = body | {"id": edited or str(next(self._ids))}
        if not self.remember:
            return posted["id"]
        if body.get("enforce_nonce"):
            first = self._nonces.setdefault(body["nonce"], posted["id"])
            if first != posted["id"]:
                return first
        (self.edits if edited else self.posts)[channel].append(posted)
        return posted["id"]

    def _callback(self, id, token, body):
        exchange = self.exchanges.get(token)
        if exchange is None or exchange.acknowledged.done():
            return _error(400, 40060)
        exchange.acknowledged.set_result(time.perf_counter() - exchange.sent_at)
        exchange.deferred = body["type"] == 5
        exchange.deferred_privately = exchange.deferred and body["data"]["flags"] == 64
        made = None
        if not exchange.deferred:
            made = self._answer(exchange, body["data"] | {"file": body.get("file")})
        return _json({"interaction": {"id": id, "type": 2, "response_message_id": made}})

    def _original(self, exchange):
        if exchange is None or not exchange.acknowledged.done():
            return _error(404, 10015)
        thinking = {"id": "1", "flags": 64 | 128, "embeds": []}
        return _json(exchange.messages[0] if exchange.messages else thinking)

    def _answer(self, exchange, body):
        """Returns the new message's id."""
        body["id"] = str(next(self._ids))
        if exchange is not None:
            exchange.messages.append(body)
            if not exchange.answered.done():
                exchange.answered.set_result(body)
            if not self.remember:
                del self.exchanges[exchange.payload["token"]]
        return body["id"]


def _error(status, code, **more):
    return _json({"message": "Refused", "code": code, **more}, status, {"Via": "1.1 stand-in"})


async def _body(request):
    if request.content_type.startswith("multipart"):
        form = await request.post()
        upload = form["files[0]"]
        file = "" if upload.filename.endswith((".png", ".zip")) else upload.file.read().decode()
        return json.loads(form["payload_json"]) | {"file": file}
    return await request.json() if request.can_read_body else {}
