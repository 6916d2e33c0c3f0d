"""Seeded, made-up play: for the demo, the tests and the benchmarks."""
