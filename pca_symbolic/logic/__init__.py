"""Finds certificates for the kernel. Nothing here is trusted, and budgets count rows, never seconds."""
