"""Measurements of speed and strength. Each `bench_*.py` has a `main()` that prints its figures
and returns whether its targets were met. One with `SLOW = True` runs only when named."""
