"""The modes, which say what a game is played for. Each is a subclass of `Mode`."""
