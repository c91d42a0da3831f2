"""The command line and the screens. docs/architecture.md lists this package's layers."""
