"""Benchmarks and scripts. They are run by hand or by make, and are not tests."""
