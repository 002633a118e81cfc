"""The built-in derivations, in teaching order."""

NAMES = (
    "variance",
    "lagrangian",
    "rayleigh",
    "second-component",
    "kth-component",
    "reconstruction",
    "pythagoras",
    "diagonalisation",
    "svd",
    "explained-variance",
    "eckart-young",
    "whitening",
    "probabilistic",
    "kernel",
    "lda",
    "cca",
    "power-iteration",
)
