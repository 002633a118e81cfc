"""``python -m pca_symbolic`` is the command ``pca-symbolic``."""

from .cli.main import process

raise SystemExit(process())
