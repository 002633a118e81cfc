"""Grading: read answers as students type them, compare them exactly, and name the mistakes."""
