"""Setting up Slack."""

from importlib.resources import files

import click

from handlers.terminal import output


@click.command("slack-manifest")
@click.option("--url", help="The server's public address. Without it the app uses Socket Mode.")
def manifest(url: str | None) -> None:
    """Print the manifest from which Slack creates your app."""
    import yaml

    app = yaml.safe_load(files("bot").joinpath("library/slack.yml").read_text(encoding="utf-8"))
    if url:
        if not url.startswith("https://"):
            raise click.UsageError("Slack needs an https:// address.")
        hook, settings = f"{url.rstrip('/')}/webhooks/slack", app["settings"]
        app["features"]["slash_commands"][0]["url"] = hook
        settings["event_subscriptions"]["request_url"] = settings["interactivity"]["request_url"] = hook
        settings["socket_mode_enabled"] = False
    output.print_json(app)
