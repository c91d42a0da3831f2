"""Says how much the prompt under the table can hold, and picks a wording that fits."""

PROMPT_WIDTH = 150
"""The most cells that are sure to fit on the prompt's two lines."""


def first_that_fits(*texts: str) -> str:
    """Return the first of the texts that fits in the prompt, or else the last of them."""
    return next((text.strip() for text in texts if len(text) <= PROMPT_WIDTH), texts[-1].strip())
