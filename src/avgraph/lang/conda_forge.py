"""Take a few folders out of a conda-forge package, without conda."""

import asyncio
import errno
import hashlib
import shutil
import tarfile
import tempfile
import urllib.request
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from typing import IO, Literal

import rattler
import zstandard
from rattler.exceptions import GatewayError

from avgraph.base.cache import cache_folder
from avgraph.base.errors import AvgraphError
from avgraph.base.progress import track

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Package:
    name: str
    subdir: Literal["noarch", "linux-64"]
    sha256: str


def unpack(package: Package, folders: list[str], target: Path) -> None:
    """Copy the files below each folder of the package with one of these names into `target`."""
    with tempfile.TemporaryFile(dir=target) as archive:
        try:
            url = locate(package)
            digest = _download(url, archive, package.name)
        except (OSError, HTTPException, GatewayError) as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise AvgraphError(
                f"Could not download {package.name} from its maker or from conda-forge "
                f"({str(error).splitlines()[0]}). Check the network, then try again. To work "
                "offline, run this once on a machine with a network, and copy avgraph's cache "
                f"folder from there to {cache_folder()}, or set AVGRAPH_CACHE to the copy."
            ) from error
        if digest != package.sha256:
            raise AvgraphError(f"The download of {package.name} is damaged. Try again.")
        archive.seek(0)
        with _open_tar(archive, url) as tar:
            for member in track(tar, f"Searching {package.name}"):
                parts = PurePosixPath(member.name).parts
                starts = [place for place, part in enumerate(parts[:-1]) if part in folders]
                if starts and member.isfile() and (content := tar.extractfile(member)):
                    path = target.joinpath(*parts[starts[0] :])
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with path.open("wb") as copy:
                        shutil.copyfileobj(content, copy)


def locate(package: Package) -> str:
    """Return the address of the build with the pinned checksum."""
    query = rattler.Gateway().query(
        ["conda-forge"], [package.subdir], [package.name], recursive=False
    )
    with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop is already running
        found = thread.submit(asyncio.run, query).result()
    for record in (record for records in found for record in records):
        if record.sha256 and record.sha256.hex() == package.sha256:
            return str(record.url)
    raise OSError("conda-forge does not list the pinned build")


def _download(url: str, archive: IO[bytes], name: str) -> str:
    digest = hashlib.sha256()
    with urllib.request.urlopen(url, timeout=300) as response:
        megabytes = -(-int(response.headers.get("Content-Length", 0)) // MEGABYTE)
        blocks = iter(lambda: response.read(MEGABYTE), b"")
        for block in track(blocks, f"Downloading {name} (MB)", megabytes or None):
            digest.update(block)
            archive.write(block)
    return digest.hexdigest()


@contextmanager
def _open_tar(archive: IO[bytes], url: str) -> Iterator[tarfile.TarFile]:
    if url.endswith(".conda"):
        outer = zipfile.ZipFile(archive)
        (payload,) = (name for name in outer.namelist() if name.startswith("pkg-"))
        stream = zstandard.ZstdDecompressor().stream_reader(outer.open(payload))
        with tarfile.open(fileobj=stream, mode="r|") as tar:
            yield tar
    else:
        with tarfile.open(fileobj=archive, mode="r:bz2") as tar:
            yield tar
