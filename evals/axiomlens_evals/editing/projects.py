"""The real projects, unpacked as a user would have them."""

import subprocess
import tarfile
from pathlib import Path

from axiomlens.owl.project.files import project_of


def unpacked(archive: Path, scratch: Path) -> Path:
    """The folder of a project, as a git work tree."""
    with tarfile.open(archive) as tar:
        tar.extractall(scratch, filter="data")
    folder = scratch / archive.name.partition(".")[0]
    subprocess.run(["git", "init", "-q", folder], check=True)
    return folder


def main_file(folder: Path) -> Path:
    """The own file that reaches the most of the project's own text through its imports."""
    project = project_of(folder / "any")
    own = {path: path.stat().st_size for path in project.files if project.is_own(path)}
    return max(own, key=lambda root: sum(own.get(path, 0) for path in project.closure(root)))
