"""Inkblot as a PettingZoo environment. An episode is one round. docs/agents.md describes it."""

import operator
import random
import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

import ai_inkblot
from ai_inkblot.cards import draw_face
from ai_inkblot.engine import Action, HandedBackError, RefusedError
from ai_inkblot.envs.numbering import CARD_SIZE, Numbering
from ai_inkblot.envs.rounds import DOCTOR, PATIENT, AgentRound, Wait
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot.setup import MAX_SEATS, MIN_SEATS
from ai_inkblot.mind import Mind
from ai_inkblot.players.inkblot.self_play import Estimate, estimate
from ai_inkblot.players.personalities import level_named

__all__ = ["Wait", "env", "raw_env", "score"]

ILLEGAL_REWARD = -1.0  # As in PettingZoo's own board games.
_AGENTS = {"doctor": [DOCTOR], "patient": [PATIENT], "both": [PATIENT, DOCTOR]}

Observation = dict[str, Any]
Policy = Callable[[Observation, dict[str, Any]], int | Action]


class InkblotEnv(AECEnv):  # type: ignore[misc]  # PettingZoo publishes no types.
    """`level` is that of the built-in Doctors, and `doctors` counts an agent among them."""

    metadata = {"name": "inkblot_v0", "render_modes": ["rgb_array"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        role: str = "doctor",
        *,
        level: str = "normal",
        doctors: int = 3,
        mind: Mind | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if role not in _AGENTS:
            raise InkblotError(f"There is no role called {role!r}; choose doctor, patient or both.")
        if doctors not in range(MIN_SEATS - 1, MAX_SEATS):
            raise InkblotError(f"A round cannot have {doctors} Doctors; choose {MIN_SEATS - 1} to {MAX_SEATS - 1}.")
        if render_mode not in (None, "rgb_array"):
            raise InkblotError(f"There is no render mode called {render_mode!r}; choose rgb_array or leave it out.")
        self._level, self._doctors = level_named(level).name, doctors
        # Without this machine's corrections, so that a score is the same everywhere.
        self._mind = mind or ai_inkblot.load(corrections=False)
        self._seeds = random.Random()
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS[role])
        self.numbering = Numbering(self._mind, doctors)
        self.observation_spaces = {agent: self.numbering.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(self.numbering.actions)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the round follows from the last seed that was given."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(operator.index(seed))
        self._round = AgentRound(self._mind, self.possible_agents, self._doctors, self._level, seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._play_on()

    def step(self, action: int | Action | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            self._round.act(agent, self._action_of(action))
        except HandedBackError as refusal:
            self.infos[agent] = self.infos[agent] | {"handed_back": str(refusal)}
        except RefusedError as refusal:
            warnings.warn(f"An illegal action of {agent} ended the round. {refusal}", stacklevel=2)
            self.infos[agent] = self.infos[agent] | {"refused": str(refusal)}
            self._end({each: ILLEGAL_REWARD if each == agent else 0.0 for each in self.agents})
        else:
            self._play_on()

    def observe(self, agent: str) -> Observation:
        view = self._round.view(agent)
        if agent == self.agent_selection and not self.terminations.get(agent, True):
            mask = self.numbering.mask(view)
        else:
            mask = np.zeros(len(self.numbering.actions), np.int8)
        return {"observation": self.numbering.observation(view, self._card()), "action_mask": mask}

    def render(self) -> NDArray[np.uint8] | None:
        return np.dstack([self._card()] * 3) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _action_of(self, action: object) -> Action:
        if isinstance(action, Action):
            return action
        if not self.action_space(self.agent_selection).contains(action):
            last = len(self.numbering.actions) - 1
            raise InkblotError(f"{action!r} is no action; give a number from 0 to {last}, or an action such as Pass().")
        return self.numbering.actions[int(np.asarray(action))]

    def _play_on(self) -> None:
        chooser = self._round.play_on()
        self.infos: dict[str, dict[str, Any]] = {agent: {"view": self._round.view(agent)} for agent in self.agents}
        if chooser:
            self.agent_selection: str = chooser
            return
        for info in self.infos.values():
            info["reveal"] = self._round.reveal
        self._end({agent: self._round.reward(agent) for agent in self.agents})

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards = rewards
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)

    def _card(self) -> NDArray[np.uint8]:
        """As it lies on the table."""
        shown = self._round.reveal or self._round.view(self.possible_agents[0])
        return np.rot90(_pixels(shown.face), shown.turn).copy()


raw_env = InkblotEnv


def env(role: str = "doctor", **options: Any) -> AECEnv:
    """The environment, wrapped as PettingZoo's own are. The options are those of `InkblotEnv`."""
    return OrderEnforcingWrapper(InkblotEnv(role, **options))


def score(policy: Policy, role: str = "doctor", *, rounds: int = 200, **options: Any) -> Estimate:
    """The mean reward of `policy(observation, info)` over the seeds from 0, with its 95% margin."""
    if role == "both" or rounds < 1:
        raise InkblotError("A score is of one role over some rounds; choose doctor or patient, and 1 round or more.")
    game, rewards = env(role, **options), []
    for seed in range(rounds):
        game.reset(seed=seed)
        observation, reward, is_over, _, info = game.last()
        while not is_over:
            game.step(policy(observation, info))
            observation, reward, is_over, _, info = game.last()
        rewards.append([reward])
    return estimate(rewards)


@lru_cache(maxsize=256)
def _pixels(face: str) -> NDArray[np.uint8]:
    return np.asarray(draw_face(face, CARD_SIZE))
