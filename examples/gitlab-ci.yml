# Copy this to .gitlab-ci.yml. It scores exercises/ on every push, and shows failures under Tests.
grade:
  image: python:3.13
  script:
    - pip install nox
    - nox -s grade -- --junit report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
