import pytest


@pytest.fixture(autouse=True)
def with_pig(pig):
    """The suite runs on Pig too, which has no cards, no kit and nothing hidden."""
