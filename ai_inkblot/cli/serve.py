"""`ai-inkblot serve`."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.cli.options import (
    AnswersOption,
    Deal,
    DealOption,
    EncodingOption,
    FreshOption,
    ImagesOption,
    ModelOption,
    WordsOption,
    mind_options,
)
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.wording import counted

if TYPE_CHECKING:
    from ai_inkblot.web.addresses import Address

MAX_PACE = 10


def serve(
    port: Annotated[int, typer.Option(help="The port to listen on; 0 takes any free one.")] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones and computers on your network join.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this address. [default: this computer only]")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the tables here. [default: beside the saved games]")
    ] = None,
    pace: Annotated[float, typer.Option(help="How long the AI takes over a move; 2 is twice as long.")] = 1.0,
    deal: DealOption = None,
    fresh: FreshOption = False,
    images: ImagesOption = None,
    words: WordsOption = None,
    encoding: EncodingOption = None,
    model: ModelOption = None,
    answers: AnswersOption = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that a proxy or tunnel gives this server.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="NETWORK", help="Where the proxy is, as an IP address. Repeatable. [default: here]"),
    ] = None,
    opening_word: Annotated[
        str, typer.Option(metavar="WORD", envvar="AI_INKBLOT_OPENING_WORD", help="Needed to open a table.")
    ] = "",
) -> None:
    """Play in a browser, alone or with friends on their phones.

    Tables are saved move by move, and go on when the server is started again.
    """
    if not 0 <= port <= 65535:
        raise InkblotError(f"--port cannot be {port}; give 0 to 65535.")
    if not 0 <= pace <= MAX_PACE:
        raise InkblotError(f"--pace cannot be {pace:g}; give 0 to {MAX_PACE}.")
    if lan and host:
        raise InkblotError("--lan and --host each say where to listen; give only one.")
    if proxy and public_url is None:
        raise InkblotError("--proxy belongs with --public-url; add that, or leave it out.")

    import asyncio
    import logging

    from ai_inkblot.cli.saves import tables_folder
    from ai_inkblot.hosts.inkblot.options import InkblotOptions
    from ai_inkblot.web import addresses
    from ai_inkblot.web.limits import Limits
    from ai_inkblot.web.proxy import proxy_at
    from ai_inkblot.web.registry import all_games
    from ai_inkblot.web.rooms import Rooms
    from ai_inkblot.web.server import Server

    logging.basicConfig(format="%(message)s")
    logging.getLogger("ai_inkblot").setLevel(logging.INFO)
    public = None if public_url is None else proxy_at(public_url, proxy or ())
    mind = mind_options(model, words, answers, encoding)
    games = all_games(InkblotOptions(mind, fresh, images, (deal or Deal.SUITED).value))
    rooms = Rooms(games, data or tables_folder(), Limits(), pace, opening_word.strip())
    host = host or (addresses.EVERYWHERE if lan else addresses.LOOPBACK)
    listener = addresses.listen(host, port)
    address = addresses.address_of(host, listener.getsockname()[0], listener.getsockname()[1], public)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(Server(rooms, listener, address).run(lambda: _welcome(address, lan, len(rooms.live))))
    print("\nStopped. Every table is saved, and goes on when you serve again.")


def _welcome(address: "Address", is_lan: bool, tables: int) -> None:
    print(f"Open {address.own_url} to play.")
    if address.proxy:
        print(f"Point your proxy or tunnel there, and anyone can open {address.proxy.url}")
    elif address.shared_urls:
        print(f"Others on your network can open {' or '.join(address.shared_urls)}")
    elif is_lan:
        print("This computer is on no network, so nobody else can join; connect it and start again.")
    else:
        print("Only this computer can connect. To let phones join, start again with --lan.")
    if tables:
        print(f"Going on with {counted(tables, 'saved table')}.")
    print("Ctrl-C stops the server.", flush=True)
