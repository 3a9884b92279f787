"""Turns a kernel call into a script of its own, and makes that smaller."""
