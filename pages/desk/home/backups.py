"""The list of backups, and the choice of a second folder."""

from msgspec import Struct

from engine.base.words import Phrase, quoted, say, say_n
from engine.store import backup_files, second_folder, shows
from engine.store.backups import Backup, Backups
from engine.store.report import named
from engine.store.sessions import Store

from ...live.templating import View
from ...widgets.control import Button, Control
from ..actions.commands import BackUp, ChooseSecondFolder, Restore
from ..openers import CLOSE


class Listed(Struct, frozen=True):
    #: When it was made, or the name that the host gave it.
    label: str
    contents: list[Phrase]
    restore: Control


class BackupList(View, frozen=True):
    folder: str
    second_folder: str
    backups: list[Listed]
    #: The shows that were deleted for good, and that a backup still has.
    deleted: list[Button]
    back_up: Control = Control(act=BackUp())
    choose: Control = Control(act=ChooseSecondFolder())
    back: Control = CLOSE


def backup_list(store: Store) -> BackupList:
    backups, deleted = Backups(store).all(), store.db.read(shows.deleted)
    stored = {head.info.id: head.revision for head in store.db.read(shows.heads)}

    def listed(backup: Backup) -> Listed:
        made = backup_files.made_at(backup.path)
        label = made.astimezone().strftime("%Y-%m-%d %H:%M:%S") if made else backup.path.name
        contents = [_contents(backup)]
        kept = (show for show in backup.shows or () if show.id not in deleted)
        if more := [show.title for show in kept if show.entries > stored.get(show.id, -1)]:
            contents.append(
                say("Restoring adds what the desk lacks of: {titles}", titles=named(more))
            )
        return Listed(label, contents, Control(act=Restore(backup.path.name)))

    latest_copies = {
        show.id: Button(show.title, Control(act=Restore(backup.path.name, show.id)))
        for backup in reversed(backups)
        for show in backup.shows or ()
        if show.id in deleted
    }
    return BackupList(
        folder=str(store.db.folder),
        second_folder=store.db.setting(second_folder.SETTING) or "",
        backups=list(map(listed, backups)),
        deleted=list(latest_copies.values()),
    )


def _contents(backup: Backup) -> Phrase:
    if backup.shows is None:
        return say("Damaged. Restoring takes what can be read of it.")
    if not (own := [show for show in backup.shows if not show.binned]):
        return say("No show of yours")
    return say_n(
        "{n} show: {title}, up to entry {entries}",
        "{n} shows. The latest is {title}, up to entry {entries}",
        len(own),
        title=quoted(own[0].title),
        entries=own[0].entries,
    )
