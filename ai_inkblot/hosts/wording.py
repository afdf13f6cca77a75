"""Small turns of phrase that every game needs."""


def counted(number: int, one: str, several: str = "") -> str:
    """Such as "1 question" and "2 questions"."""
    return f"{number} {one if number == 1 else several or one + 's'}"
