"""Where the shows are kept."""

import os
import shutil
import sys
from pathlib import Path

import platformdirs

from . import faults
from .disk import FILE_NAME

#: Where Windows puts what the Microsoft Store's Python writes to the local application data.
_REDIRECTED = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/garnet-desk"


def data_folder(given: str | Path | None = None) -> Path:
    if named := given or os.environ.get("GARNET_DESK_DATA"):
        return Path(named).expanduser().absolute()
    usual = platformdirs.user_data_path("garnet-desk", appauthor=False)
    return _outside_app_data(usual) if sys.platform == "win32" else usual


def _outside_app_data(usual: Path) -> Path:
    """A folder that no Python redirects. Shows of formats 1 and 2 are copied from `usual`."""
    folder = Path.home() / "garnet-desk-data"
    if folder.exists():
        return folder
    earlier = [usual, *sorted(usual.parent.glob(_REDIRECTED), key=os.path.getmtime, reverse=True)]
    if used := [it for it in earlier if (it / FILE_NAME).exists()]:
        partial = folder.with_suffix(".partial")
        try:
            shutil.copytree(used[0], partial, dirs_exist_ok=True).rename(folder)
        except OSError as error:
            raise faults.StoreError(faults.explain(error, folder)) from error
    return folder
