"""Files to grids, for the tests of containers."""

from pathlib import Path

from nullbound.ingest.containers.blocks import Citation, Grid
from nullbound.ingest.containers.files import open_file

SAMPLES = Path(__file__).parent / "samples"


def blocks_in(path, encoding=None):
    return list(open_file(path, encoding))


def opened(folder, name, content, encoding=None):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [block for block in open_file(path, encoding) if block != Citation()]


def grids(blocks):
    return [block for block in blocks if isinstance(block, Grid)]


def texts(grid):
    return [[cell.text for cell in row] for row in grid.rows]
