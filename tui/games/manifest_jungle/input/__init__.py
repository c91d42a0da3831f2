"""What the player's keys and clicks mean. Nothing here draws."""
