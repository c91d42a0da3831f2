"""The command line and the screens. docs/architecture.md lists the layers inside."""
