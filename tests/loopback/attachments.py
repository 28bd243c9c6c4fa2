"""A stand-in that also serves the text files that users attach to a command."""

from aiohttp import web

from tests.loopback.payloads import interaction
from tests.loopback.stand_in import Exchange, StandIn


class WithAttachments(StandIn):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.attached = {}

    async def send_file(self, line, text, user=1, channel=10, guild=1 << 30):
        """As `send`, with the text as the command's `file`."""
        id = next(self._ids)
        path, payload = f"/attachments/{id}", interaction(id, line, user, channel, guild)
        self.attached[path] = text.encode()
        url = f"http://127.0.0.1:{self.port}/api/v10{path}"
        file = {"id": str(id), "filename": "blocks.txt", "url": url, "proxy_url": url}
        payload["data"] = payload["data"] | {
            "options": [{"name": "file", "type": 11, "value": str(id)}],
            "resolved": {"attachments": {str(id): file | {"size": len(self.attached[path])}}},
        }
        exchange = self.exchanges[payload["token"]] = Exchange(payload)
        await self.deliver(exchange)
        return exchange

    async def _api(self, request):
        if (path := request.match_info["path"]) in self.attached:
            return web.Response(body=self.attached[path])
        return await super()._api(request)
