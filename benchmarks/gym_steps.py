"""Time the Gymnasium environment against MiniGrid, on the same maze of blocks and with the same views.

Usage: python benchmarks/gym_steps.py   (after `pip install minigrid`)

Both are made by ``gymnasium.make``, with its usual wrappers, and take random moves. Resets are counted.
MiniGrid sees through walls, as mazekit does, which is its faster setting. The status is 1 if mazekit is
under 20 times as fast in any row.
"""

import sys
import time
from importlib.metadata import version

import gymnasium
import numpy as np
from minigrid.core.grid import Grid
from minigrid.core.mission import MissionSpace
from minigrid.core.world_object import Goal, Wall
from minigrid.minigrid_env import MiniGridEnv
from minigrid.wrappers import FullyObsWrapper
from timing import perfect_maze

import mazekit as mk

WANTED = 20
NAME = "mazekit.gym:Maze-v0"
EPISODE, ROUNDS = 1000, 7
PEER_MOVES = 3  # left, right and forward; its other actions handle objects


class PeerMaze(MiniGridEnv):
    def __init__(self, maze):
        self.maze = maze
        missions = MissionSpace(lambda: "reach the goal")
        super().__init__(missions, grid_size=maze.shape[0], max_steps=EPISODE, see_through_walls=True)

    def _gen_grid(self, width, height):
        self.grid = Grid(width, height)
        for row, col in np.argwhere(self.maze.blocked).tolist():
            self.grid.set(col, row, Wall())
        self.put_obj(Goal(), *self.maze.goals[0][::-1])
        self.agent_pos, self.agent_dir = self.maze.start[::-1], 0


def step_time(env, moves, steps):
    """Processor seconds a step."""
    actions = np.random.default_rng(0).integers(moves, size=steps).tolist()
    env.reset(seed=0)
    began = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return (time.process_time() - began) / steps


def race(side, view):
    maze = mk.Maze(blocked=perfect_maze(side), start=(1, 1), goals=[(side - 2, side - 2)])
    ours = gymnasium.make(NAME, maze=maze, view=view, max_steps=EPISODE)
    peer = gymnasium.make("PeerMaze-v0", maze=maze)
    if view == "full":
        peer = FullyObsWrapper(peer)
    rounds = [(step_time(ours, 4, 20 * EPISODE), step_time(peer, PEER_MOVES, EPISODE)) for _ in range(ROUNDS)]
    own, other = np.min(rounds, axis=0)
    print(
        f"{side}x{side}, {view}: {own * 1e6:.1f} µs a step, MiniGrid {other * 1e6:.0f} µs; {other / own:.0f}x"
    )
    return other / own


def main():
    print(f"MiniGrid {version('minigrid')}, Gymnasium {version('gymnasium')}")
    gymnasium.register("PeerMaze-v0", PeerMaze)
    ratios = [race(side, view) for view in ("local", "full") for side in (11, 21, 41)]
    fresh = gymnasium.make(NAME, max_steps=1)
    seconds = min(step_time(fresh, 4, 200) for _ in range(ROUNDS))
    print(f"a reset that generates a 10x10 maze: {seconds * 1e3:.2f} ms")
    return min(ratios) < WANTED


if __name__ == "__main__":
    sys.exit(main())
