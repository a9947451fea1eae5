site_name: mlkata
site_description: Learn classical machine learning by writing it, with checks that name your mistake.

theme:
  name: material
  custom_dir: theme
  font: false
  icon:
    logo: material/function-variant
  features: [content.code.copy, navigation.footer, navigation.indexes, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra_css: [assets/course.css]
extra_javascript: [assets/sliders.js]
watch: [course.toml, figures, solutions, theme]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - attr_list
  - tables
  - toc: { permalink: true }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - mlkata.site

nav:
  - Home: index.md
  - Guides:
      - guides/learner.md
      - guides/adding-an-exercise.md

  - Supervised learning:
      - supervised/knn.md

  - Evaluation:
      - evaluation/cross_validation.md

  - Clustering:
      - clustering/kmeans.md

  - Regression:
      - regression/ridge.md
      - regression/lasso.md

  - Classification:
      - classification/logistic.md

  - Latent factors:
      - latent/pca.md

  - Reference:
      - reference/course-map.md
      - reference/notation.md
      - reference/misconceptions.md
