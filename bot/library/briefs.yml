# What each built-in member of the review panel looks for.
correctness: >-
  Correctness. Does the change do all that was asked, and do its parts fit together? Follow it through its edge cases:
  empty and huge inputs, errors, concurrency, existing callers and stored data. Would its tests fail if it were wrong?
security: >-
  Security. Follow outside input to where it is used: queries, commands, paths, templates, requests and
  deserialisation. Look for missing authorisation, secrets in code or logs, unsafe defaults, and new dependencies that
  the request does not need.
performance: >-
  Performance. Look for work that grows faster than its input, a query or request in a loop, unbounded memory, a
  missing index or timeout, and blocking calls on a hot or asynchronous path. Judge at the sizes that this code meets.
