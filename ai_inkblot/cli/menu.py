"""What bare `ai-inkblot` offers at a terminal."""

_WAYS = (
    ("daily", "The daily blot", "What does the AI see? Three minutes."),
    ("stump", "Stump the AI", "You see something, and it has to guess."),
    ("play", "The party game", "You and three AI players."),
    ("serve", "In a browser", "All of these, alone or with friends."),
    ("challenge", "A challenge", "You see something, and send it to a friend."),
    ("gallery", "Your gallery", "Your streak, and the cards that you have played."),
)


def chosen_command() -> str | None:
    print("\n  I N K B L O T\n")
    for number, (_, title, blurb) in enumerate(_WAYS, 1):
        print(f"  {number}  {title:16}{blurb}")
    print("\n  `ai-inkblot --help` lists everything else.\n")
    choices = {key: command for number, (command, *_) in enumerate(_WAYS, 1) for key in (str(number), command)}
    try:
        while (reply := input("  Type a number, or press Enter for 1: ").strip().lower() or "1") not in ("q", "quit"):
            if reply in choices:
                return choices[reply]
    except (EOFError, KeyboardInterrupt):
        print()
    return None
