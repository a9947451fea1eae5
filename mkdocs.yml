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
      - guides/instructor.md
      - guides/platforms.md
      - guides/adding-an-exercise.md

  - Foundations:
      - foundations/index.md

      - foundations/norms.md

      - foundations/scaling.md

  - Supervised learning:
      - supervised/index.md

      - supervised/knn.md

      - supervised/naive_bayes.md

      - supervised/decision_stump.md

      - supervised/decision_tree.md

  - Evaluation:
      - evaluation/index.md

      - evaluation/overfitting.md

      - evaluation/cross_validation.md

      - evaluation/bias_variance.md

      - evaluation/model_comparison.md

  - Clustering:
      - clustering/index.md

      - clustering/kmeans.md

      - clustering/kmeans_plus_plus.md

      - clustering/vector_quantization.md

      - clustering/dbscan.md

      - clustering/hierarchical.md

      - clustering/outliers.md

  - Optimisation:
      - optimization/index.md

      - optimization/gradient_check.md

      - optimization/convexity.md

      - optimization/gradient_descent.md

      - optimization/sgd.md

  - Regression:
      - regression/index.md

      - regression/least_squares.md

      - regression/polynomial_basis.md

      - regression/robust_regression.md

      - regression/brittle_regression.md

      - regression/information_criteria.md

      - regression/feature_selection.md

      - regression/ridge.md

      - regression/lasso.md

      - regression/regularizers.md

      - regression/early_stopping.md

      - regression/mle_map.md

      - regression/rbf_basis.md

      - regression/kernels.md

      - regression/feature_engineering.md

  - Classification:
      - classification/index.md

      - classification/classification_losses.md

      - classification/logistic.md

      - classification/svm.md

      - classification/one_vs_all.md

      - classification/multiclass_svm.md

      - classification/softmax.md

  - Ensembles:
      - ensembles/index.md

      - ensembles/bagging.md

      - ensembles/random_forest.md

      - ensembles/adaboost.md

      - ensembles/gradient_boosting.md

      - ensembles/stacking.md

  - Latent factors:
      - latent/index.md

      - latent/pca.md

      - latent/nmf.md

      - latent/robust_pca.md

      - latent/regularized_pca.md

      - latent/collaborative_filtering.md

  - Neural networks:
      - neural/index.md

      - neural/backprop.md

      - neural/network_training.md

      - neural/convolution.md

      - neural/augmentation.md

  - Reference:
      - reference/course-map.md
      - reference/notation.md
      - reference/losses.md
      - reference/scikit-learn.md
      - reference/misconceptions.md
      - reference/commands.md
      - reference/measurements.md
