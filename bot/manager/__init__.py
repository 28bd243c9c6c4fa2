"""The door to the game for every front end: lock, load, apply, commit, and hand back cards."""

from bot.manager.manager import Manager
from bot.manager.requests import Board, Place, Post, Press, Reply, Request
from bot.manager.rulebook import Host, Layer, Preset
from bot.store import StorageError, sharing_warning

__all__ = [
    "Board",
    "Host",
    "Layer",
    "Manager",
    "Place",
    "Post",
    "Preset",
    "Press",
    "Reply",
    "Request",
    "StorageError",
    "sharing_warning",
]
