name: review
description: Have the panel review a pull request. Nothing of it is run, so it may come from a fork.

steps:
  - uses: adopt
  - repeat: max_review_cycles
    steps:
      - { uses: panel, advisory: true }
    otherwise: []
  - { uses: findings, always: true }
