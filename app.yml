# The GitHub App's manifest. Create the App with these settings, and install it on your repositories.
name: Shipmate
description: Turns issues into reviewed, tested pull requests, with your own coding agents.

# Both name your own server.
url: https://shipmate.example.com
hook_attributes:
  url: https://shipmate.example.com/webhooks/github

# Whoever installs the App can spend your agents' money, so only its owner may.
public: false

default_permissions:
  actions: read # Read the logs of failed CI jobs. With `write`, a failed job is first run once more.
  checks: write # Show the evidence as a check, and hear of CI's results.
  contents: write # Fetch, read `.github/shipmate.yml`, and push the run's branch.
  issues: write # Comment and react.
  metadata: read # Ask who has write access.
  pull_requests: write # Open and update pull requests, and read their reviews.
  statuses: read # Hear of CI that reports commit statuses.

default_events:
  - check_run
  - check_suite
  - issues
  - issue_comment
  - pull_request
  - pull_request_review
  - pull_request_review_comment
  - status
