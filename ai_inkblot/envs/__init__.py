"""The games as PettingZoo environments, for other people's agents."""

from ai_inkblot.extras import require_extras

require_extras("An environment for agents", "study")  # Before its modules import PettingZoo.
