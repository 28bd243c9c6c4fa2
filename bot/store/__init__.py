"""All SQL. Everything is keyed by server, so processes that serve different servers share
nothing."""

from bot.store.database import Conflict, StorageError, backup, check, sharing_warning
from bot.store.records import Record, SheetChange
from bot.store.store import Store
from bot.store.transaction import Transaction

__all__ = [
    "Conflict",
    "Record",
    "SheetChange",
    "StorageError",
    "Store",
    "Transaction",
    "backup",
    "check",
    "sharing_warning",
]
