"""Notion, Jira and Linear."""
