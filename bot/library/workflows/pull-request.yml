name: pull-request
description: Work on a pull request that a person opened.

steps:
  - uses: adopt
  - uses: prepare

on: feature
