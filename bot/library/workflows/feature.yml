name: feature
description: Plan the work, have the plan approved, build its tasks side by side, and open one pull request.

steps:
  - &revision
    id: revision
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
          - &resolve
            id: resolve
            uses: agent
            role: resolver
            slot: true
          - uses: gates

  # In this loop and the last, the first round only checks, so it is not one of the attempts at a repair.
  - &verify
    id: verify
    repeat: max_review_cycles + 1
    steps:
      - &repair
        id: repair
        uses: agent
        slot: true
        when: failure and failure.fixable and not conflicts
        title: Fix the gates on the combined changes
        prompt: >-
          Each change on this branch passed the gates by itself, but together they fail. Find how they interfere and
          mend that, keeping what each of them is for.
      - uses: gates

  - &polish
    id: polish
    # A panel that sat only on request sits again while it has objections, to see whether they still hold.
    when: convene or (judged and (judged.findings or judged.unheard))
    repeat: max_review_cycles
    steps:
      - id: amend
        uses: agent
        slot: true
        when: failure and failure.fixable
        title: Fix what the review found
        prompt: Reviewers have read the whole change on this branch. Mend what they found, and nothing else.
      - uses: gates
        when: failure
      - id: judge
        parallel:
          - uses: panel
            advisory: "{{ not convene }}"
          - &prove
            uses: prove
            when: not proof or proof.commit != head
    # At the cap, the last commit that passed the gates goes out, with what is still open.
    otherwise:
      - set: { head: judged.commit, evidence: judged.evidence, origin: none }

  - &deliver
    id: deliver
    repeat: max_review_cycles + 1
    steps:
      - *repair
      - <<: *resolve
        when: conflicts
      - uses: sync
      - uses: gates
        when: head != evidence.commit or failure
      - *prove
      - uses: publish
      - uses: findings
        when: pr and judged and judged.findings

on:
  # These bring `tasks`: the feedback as one more, those that are unfinished, or none.
  feedback: &iterate
    - &catch-up
      uses: sync
      on_conflict: skip
    - *build
    - *verify
    - *polish
    - *deliver
  resume: *iterate
  conflict: *iterate

  plan:
    - *catch-up
    - *revision
    - { id: then, steps: *iterate }

  ci:
    - uses: triage
    - uses: publish
      when: gates_changed and head == pushed
    - { id: mend, when: tasks, steps: *iterate }

  # A person pushed, or asked for the checks again. It reports, and calls no agent.
  recheck:
    - *catch-up
    - id: report
      when: head == pushed
      steps:
        - set: { evidence: none, proof: none }
        - { uses: gates, otherwise: [] }
        - *prove
        - uses: publish

  review:
    - *catch-up
    - set:
        judged: judged and dict(judged, heard={}) or none # It is all read afresh.
    - repeat: max_review_cycles
      steps:
        - { uses: panel, advisory: true }
      otherwise: []
    - { uses: findings, always: true }
    - uses: publish
      when: delivered and delivered.evidence.commit == evidence.commit == head
