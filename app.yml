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
  contents: write # Fetch, read `.github/shipmate.yml`, and push the run's branch.
  issues: write # Comment and react.
  metadata: read # Ask who has write access.
  pull_requests: write # Open and update pull requests, and read their reviews.

default_events:
  - issues
  - issue_comment
  - pull_request
  - pull_request_review
  - pull_request_review_comment
