"""The language server: findings, hovers and quick fixes in an editor."""
