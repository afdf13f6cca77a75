"""`python -m ai_inkblot` is `ai-inkblot`."""

from ai_inkblot.cli import main

if __name__ == "__main__":
    main()
