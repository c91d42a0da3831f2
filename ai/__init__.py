"""The computer's players and the coach. They are handed views, never states."""
