"""Sends pages through discord.py's rate-limited HTTP layers, as plain JSON.

Its usual methods build a view for each message and a Message from each answer. That was a fifth
of a command's cost, and only the id is ever wanted.
"""

import asyncio
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import discord
import msgspec
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from bot.manager.stages import let_others_catch_up
from cogs.pages import Page

Json = Mapping[str, Any]

PRIVATE, THINKING = 1 << 6, 1 << 7
_MESSAGE = discord.InteractionResponseType.channel_message.value
_DEFERRAL = discord.InteractionResponseType.deferred_channel_message.value
_UPDATE = discord.InteractionResponseType.message_update.value


def _to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def encode_faster() -> None:
    """Has discord.py write its JSON with msgspec, which takes a fifth of the time."""
    discord.utils._to_json = _to_json  # type: ignore[assignment]


async def _parameters(page: Page, extra: Json, response: int | None = None) -> MultipartParameters:
    body = {**page.payload(), **extra}
    outer = body if response is None else {"type": response, "data": body}
    await let_others_catch_up()
    if not page.has_files:
        return MultipartParameters(outer, None, None)
    uploads = await asyncio.to_thread(page.uploads)
    files = [discord.File(BytesIO(x.data), x.name, description=x.alt) for x in uploads]
    body["attachments"] = [file.to_dict(index) for index, file in enumerate(files)]
    parts: list[dict[str, Any]] = [{"name": "payload_json", "value": _to_json(outer)}]
    parts += (
        {
            "name": f"files[{index}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(files)
    )
    return MultipartParameters(None, parts, files)


def _flags(private: bool) -> Json:
    return {"flags": PRIVATE} if private else {}


class Line:
    """All that can be sent with one interaction's token."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._adapter = interaction, async_context.get()
        self._webhook = interaction.application_id, interaction.token
        http = interaction.client.http
        self._via: dict[str, Any] = {
            "session": interaction._session,
            "proxy": http.proxy,
            "proxy_auth": http.proxy_auth,
        }

    async def _respond(self, parameters: MultipartParameters) -> int:
        answer = await self._adapter.create_interaction_response(
            self._interaction.id, self._interaction.token, params=parameters, **self._via
        )
        return int(answer["interaction"].get("response_message_id") or 0)

    async def defer(self) -> None:
        body = {"type": _DEFERRAL, "data": _flags(private=True)}
        await self._respond(MultipartParameters(body, None, None))

    async def respond(self, page: Page, *, private: bool) -> int:
        """Returns the message's id, or 0 if Discord gave none."""
        return await self._respond(await _parameters(page, _flags(private), _MESSAGE))

    async def redraw(self, page: Page) -> int:
        """Answers a click by changing the message that was clicked."""
        return await self._respond(await _parameters(page, {}, _UPDATE))

    async def original(self) -> Json:
        return await self._adapter.get_original_interaction_response(*self._webhook, **self._via)

    async def edit_original(self, page: Page) -> int:
        payload, parts, files = await _parameters(page, {})
        edited = await self._adapter.edit_original_interaction_response(
            *self._webhook, payload=payload, multipart=parts, files=files, **self._via
        )
        return int(edited["id"])

    async def follow_up(self, page: Page, *, private: bool) -> int:
        payload, parts, files = await _parameters(page, _flags(private))
        sent = await self._adapter.execute_webhook(
            *self._webhook, payload=payload, multipart=parts, files=files, wait=True, **self._via
        )
        return int(sent["id"]) if sent else 0


async def post(client: discord.Client, channel: int, page: Page, nonce: str) -> int:
    """For some minutes, Discord answers a second post with the same `nonce` with the first."""
    parameters = await _parameters(page, {"nonce": nonce, "enforce_nonce": True})
    return int((await client.http.send_message(channel, params=parameters))["id"])


async def edit(client: discord.Client, channel: int, message: int, changes: Json) -> None:
    parameters = MultipartParameters(dict(changes), None, None)
    await client.http.edit_message(channel, message, params=parameters)
