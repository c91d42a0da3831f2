"""The subcommands of `cardjungle`. Each is a module with `add_arguments(parser)` and `run(args)`.

`dispatch` chooses which one to run. The other modules here are helpers that they share.
"""
