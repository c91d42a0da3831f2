"""Measurements of speed and strength.

Each `bench_*.py` has a `main()` that prints its figures and returns whether its targets were met. A
benchmark with `SLOW = True` runs only when it is named.
"""
