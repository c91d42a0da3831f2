"""The commands. Each has a module with `add_arguments(parser)` and `run(args)`.

`dispatch` chooses one; `launch` and `table_flags` are shared among them.
"""
