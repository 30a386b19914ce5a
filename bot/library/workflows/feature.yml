name: feature
description: Plan the work, have the plan approved, build its tasks side by side, and open one pull request.

steps:
  - id: revision
    phase: planning
    repeat: 50
    until: approved
    steps:
      - repeat: max_review_cycles
        steps:
          - uses: plan
      - uses: approve-plan

  - uses: prepare

  - &build
    id: build
    each: tasks
    steps:
      - when: task.id not in accepted # `/complete` takes a failed task's work as it is.
        repeat: max_review_cycles
        steps:
          - id: code
            uses: agent
            slot: true
            when: not failure or failure.fixable
          - uses: gates
          - uses: review
    join:
      - uses: merge
      - when: conflicts
        repeat: max_review_cycles
        steps:
          - id: resolve
            uses: agent
            role: resolver
            slot: true
          - uses: gates

  # The first round only checks and publishes, so it is not one of the attempts at a repair.
  - &deliver
    id: deliver
    repeat: max_review_cycles + 1
    steps:
      - id: repair
        uses: agent
        slot: true
        when: failure and failure.fixable and not conflicts
        title: Fix the gates on the combined changes
        prompt: >-
          Each change on this branch passed the gates by itself, but together they fail. Find how they interfere and
          mend that, keeping what each of them is for.
      - uses: sync
        when: pushed and not conflicts
      - id: resolve
        uses: agent
        role: resolver
        slot: true
        when: conflicts
      - uses: gates
      - uses: publish

# Both events bring `tasks`: the feedback as one more task, or those that are unfinished.
on:
  feedback: &iterate
    - uses: sync
      on_conflict: skip
    - *build
    - *deliver
  resume: *iterate
