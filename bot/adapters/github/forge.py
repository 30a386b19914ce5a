"""GitHub as a whole."""

from bot.adapters.github.ci import GitHubCi
from bot.adapters.github.conversations import GitHubConversations
from bot.adapters.github.labels import GitHubLabels
from bot.adapters.github.pulls import GitHubPulls
from bot.adapters.github.repositories import GitHubRepositories


class GitHub(GitHubRepositories, GitHubConversations, GitHubPulls, GitHubCi, GitHubLabels):
    pass
