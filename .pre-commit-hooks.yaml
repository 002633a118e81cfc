- id: pca-symbolic-check
  name: check derivations
  description: Check the linear algebra in LaTeX, Markdown and notebooks, step by step.
  entry: pca-symbolic check
  language: python
  files: '(?i)\.(tex|md|markdown|qmd|rmd|ipynb)$'
  require_serial: true
