"""Offline scoring of a whole export, on every core or on a cluster."""

from api.batch.results import read_results

__all__ = ["read_results"]
