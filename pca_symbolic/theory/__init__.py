"""The theory of PCA, one derivation a module, and the builder that proves each step as it is written."""
