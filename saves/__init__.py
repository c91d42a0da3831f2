"""Everything that is kept on disk: games, settings and deck files."""
