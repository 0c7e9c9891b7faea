"""Regenerates docs/accuracy.md and the model card: `python -m benchmarks.accuracy`."""
