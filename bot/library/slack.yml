display_information:
  name: Shipmate
  description: Turns a request into a reviewed, tested pull request.
features:
  bot_user:
    display_name: Shipmate
  slash_commands:
    - command: /shipmate
      description: Plan and build a change
      usage_hint: plan [owner/repo] GOAL
      should_escape: true
oauth_config:
  scopes:
    bot: [app_mentions:read, channels:history, chat:write, commands, groups:history, reactions:write]
settings:
  event_subscriptions:
    bot_events: [app_mention, message.channels, message.groups]
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
