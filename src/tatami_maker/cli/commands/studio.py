"""`tatami studio`."""

import click

from tatami_maker.cli.common import say
from tatami_maker.cli.declared import flags
from tatami_maker.support.options import Option


@click.command("studio")
@flags(
    Option("port", "integer", "Port", "The port. 0 is a free one.", default=0, low=0, high=65535),
    Option("no_browser", "switch", "No browser", "Print the address, and do not open it."),
)
def command(port: int, no_browser: bool) -> None:
    """Play, make puzzles, build a kit and tune it, in your browser.

    The studio runs on this machine alone and needs no network. The first line printed is its address.
    """
    import threading
    import webbrowser

    from tatami_maker.studio.server import serve

    def ready(url: str) -> None:
        click.echo(url)
        say("The studio is running. Ctrl-C stops it; your work is kept.")
        if not no_browser:  # Opening some browsers waits until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    serve(port, ready)
