name: metrics-course
channels:
  - conda-forge
dependencies:
  - python=3.15
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - nbval
  - numpy
  - pandas
  - scikit-learn
  - scipy
  - pip
  # pyproject.toml holds the full list. pip adds whatever is still missing.
  - pip:
      - -e .[exam,slides]
