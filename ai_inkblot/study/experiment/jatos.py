"""An experiment as the archive that JATOS imports."""

import json
import uuid
import zipfile
from pathlib import Path

ARCHIVE = "jatos.jzip"


def write_archive(folder: Path, title: str, experiment_id: str) -> None:
    """Packs the folder's files, and leaves the archive among them."""
    assets = f"inkblot_{experiment_id}"

    def uuid_of(part: str) -> str:
        """The same experiment is the same study to JATOS, which then offers to replace it."""
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{assets} {part}"))

    component = {
        "uuid": uuid_of("component"),
        "title": "Experiment",
        "htmlFilePath": "index.html",
        "reloadable": True,  # Otherwise JATOS ends the run of anyone who reloads.
        "active": True,
    }
    batch = {"uuid": uuid_of("batch"), "title": "Default", "active": True, "allowedWorkerTypes": None}
    study = {
        "uuid": uuid_of("study"),
        "title": f"{title} ({experiment_id})",
        "description": "Written by ai-inkblot.",
        "groupStudy": False,
        "linearStudy": False,
        "dirName": assets,
        "componentList": [component],
        "batchList": [batch],
    }
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    with zipfile.ZipFile(folder / ARCHIVE, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(f"{assets}.jas", json.dumps({"version": "3", "data": study}, indent=1))
        for path in files:
            archive.write(path, f"{assets}/{path.relative_to(folder).as_posix()}")
