"""What the first screen offers."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from engine.log.session import Session
from engine.store.backups import Backups
from engine.store.database import damage_notice
from engine.store.library import Library
from engine.store.samples import samples
from engine.store.sessions import Store

_RECENT = 4


def offers(store: Store, live: Session | None) -> dict[str, Any]:
    backups, damaged = Backups(store), store.db.setting("damaged")
    recent = Library(store).listings(most=_RECENT)
    rescue = backups.latest_good(before=damaged) if damaged else None
    return {
        "live": live,
        "recent": [item for item in recent if not live or item.cover.id != live.cover.id],
        "samples": [sample.cover for sample in samples().values()],
        "damage": damaged and damage_notice(damaged),
        "rescue": rescue and (rescue.name, _made(rescue)),
        "backups": [(path.name, _made(path)) for path in backups.all()],
        "folder": str(store.db.folder),
        "today": datetime.now().astimezone().date().isoformat(),
    }


def _made(backup: Path) -> str:
    made = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
    return made.astimezone().strftime("%Y-%m-%d %H:%M:%S")
