"""Each game's screens. docs/architecture.md lists the parts that every game's folder has."""
