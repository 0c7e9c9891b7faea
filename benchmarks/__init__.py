"""Measurements of speed, memory and accuracy; run each with `python -m benchmarks.NAME`."""
