"""Starts the real app and its services on loopback, for the benchmarks and the tests."""
