import pytest

from indexing import Desk
from nullbound.documents import pdf


@pytest.fixture
def typeset(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Leaves index.pdf empty, which is quicker."""
    monkeypatch.setattr(pdf, "to_pdf", lambda *_, **__: b"")
    return Desk(tmp_path)
