import pytest
from editing import started


@pytest.fixture
def editor(project):
    with started(project) as running:
        yield running


@pytest.fixture
def uri(project):
    """Of a document that is not on disk."""
    return (project / "doc.md").as_uri()
