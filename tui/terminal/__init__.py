"""The real terminal: what it can do, its keyboard and its signals. Nothing here knows a screen."""
