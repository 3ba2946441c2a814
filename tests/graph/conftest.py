import pytest

from carryon.clients.embeddings import fetch_embedding_model


@pytest.fixture(scope="session", autouse=True)
def language_model():
    fetch_embedding_model()
