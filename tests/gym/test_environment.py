"""The Gymnasium environment, held to NetworkX and to Gymnasium's own checks."""

import copy
import math
import pickle
import subprocess
import sys

import gymnasium
import networkx as nx
import numpy as np
import oracle
import pytest
import tiled_oracle
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from strategies import mazes, sketch

import mazekit as mk

pytestmark = pytest.mark.filterwarnings("error")

NAME = "mazekit.gym:Maze-v0"
AGENT, GOAL, WALL = range(3)
NORTH, SOUTH, WEST, EAST = range(4)
SWAMP = mk.Maze(costs=[[1, 8, 1], [1, 2, 1]], start=(0, 0), goals=[(0, 2)])
KINDS = {
    "default": {},
    "local": {"view": "local", "sight": 2, "ends": "random"},
    "cell": {"view": "cell", "random_start": True},
    "blocks": {"algorithm": "noise", "density": 0.5},
    "tower": {"algorithm": "tower", "shape": (2, 7, 7), "view": "local"},
    "costs": {"maze": SWAMP},
    "diagonal": {"maze": SWAMP.replace(diagonal=True), "view": "local"},
    "hex": {"tiling": "hex", "shape": (4, 5), "view": "local"},
    "triangle": {"tiling": "triangle", "shape": (4, 5)},
    "round": {"tiling": "round"},
    "weave": {"tiling": "weave", "shape": (6, 6), "view": "local"},
}


def make(**options):
    return gymnasium.make(NAME, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_gymnasium_finds_no_fault(kind):
    check_env(make(**KINDS[kind]).unwrapped)


def assert_follows(maze, graph):
    """Try every action on a random walk, and then follow the optimal ones home."""
    goals = oracle.goal_cells(maze)
    distances = nx.multi_source_dijkstra_path_length(graph.reverse(), goals)
    if maze.start in goals or maze.start not in distances:
        with pytest.raises(mk.MazeError, match=r"is a goal|no route"):
            make(maze=maze)
        return
    env, rng = make(maze=maze).unwrapped, np.random.default_rng(0)
    dearest = max(cost for *_, cost in graph.edges(data="weight")) or 1
    seen, info = env.reset()
    for _ in range(12):
        here, reached = env.position, []
        assert np.argwhere(seen[..., AGENT]).tolist() == [list(here)]
        assert info["distance"] == pytest.approx(distances.get(here, math.inf))
        assert (info["optimal_action"] == -1) == (here in goals or here not in distances)
        for action, allowed in enumerate(info["action_mask"]):
            twin = copy.copy(env)
            _, reward, arrived, *_ = twin.step(action)
            there = twin.position
            assert (there != here) == allowed == seen[here][3 + action]
            assert -reward == pytest.approx(graph.edges[here, there]["weight"] if allowed else dearest)
            assert arrived == (there in goals)
            reached += [there] * allowed
        assert sorted(reached) == sorted(graph[here])
        seen, *_, info = env.step(rng.integers(env.action_space.n))
    info, total, arrived = env.reset()[1], 0, False
    while not arrived:
        _, reward, arrived, truncated, info = env.step(info["optimal_action"])
        total += reward
        assert not truncated
    assert -total == pytest.approx(distances[maze.start])


@given(mazes())
@settings(max_examples=60)
def test_square_mazes_agree_with_networkx(maze):
    assert_follows(maze, oracle.graph(maze))


@pytest.mark.parametrize("tiling", ["hex", "triangle", "round", "weave"])
def test_other_tilings_agree_with_networkx(tiling):
    for seed in range(12):
        maze = tiled_oracle.random_maze(tiling, seed)
        assert_follows(maze, tiled_oracle.graph_of(maze))


def test_a_seed_fixes_every_later_maze():
    def mazes_from(seed):
        env = make(shape=(6, 6), braid=0.5).unwrapped
        return [env.reset(seed=each) and env.maze for each in (seed, None, None)]

    first = mazes_from(7)
    assert first[0] == mk.generate((6, 6), braid=0.5, seed=7)
    assert first == mazes_from(7)
    assert len({*first, *mazes_from(8)}) == 6


def test_random_starts_are_the_cells_that_lead_to_a_goal():
    env = make(maze=sketch("S.E#./.####").replace(start=None), random_start=True).unwrapped
    assert {env.reset(seed=seed) and env.maze.start for seed in range(30)} == {(0, 0), (0, 1), (1, 0)}
    assert env.maze.start == env.position


def test_the_full_view_shows_goals_walls_and_costs():
    seen, _ = make(maze=SWAMP.replace(blocked=[[0, 0, 0], [0, 0, 1]])).reset()
    assert np.argwhere(seen[..., GOAL]).tolist() == [[0, 2]]
    assert np.argwhere(seen[..., WALL]).tolist() == [[1, 2]]
    assert seen[0, 0].tolist() == [1, 0, 0, 0, 1, 0, 1, 0, 1 / 8, 0, 1]


@pytest.mark.parametrize("shape", [(5, 7), (4, 3, 5)])
def test_the_local_view_is_a_window_on_the_full_one(shape):
    full, local = make(shape=shape), make(shape=shape, view="local", sight=2)
    (whole, info), (window, _) = full.reset(seed=1), local.reset(seed=1)
    while info["distance"]:
        padded = np.pad(whole, [(2, 2)] * len(shape) + [(0, 0)])
        padded[..., WALL] = np.pad(whole[..., WALL], 2, constant_values=1)
        assert np.array_equal(window, padded[tuple(slice(at, at + 5) for at in full.unwrapped.position)])
        window = local.step(info["optimal_action"])[0]
        whole, *_, info = full.step(info["optimal_action"])


@pytest.mark.parametrize("view", ["full", "local"])
def test_what_a_step_returns_is_the_callers_to_change(view):
    env = make(maze=sketch("S.E"), view=view)
    seen, info = env.reset()
    wanted = seen.tolist(), info["action_mask"].tolist()
    seen[:], info["action_mask"][:] = 1, 1
    seen, *_, info = env.step(WEST)
    assert (seen.tolist(), info["action_mask"].tolist()) == wanted


def test_a_pickle_goes_on_alike_and_does_not_hold_every_window():
    env = make(shape=(30, 30), view="local", sight=20)
    env.reset(seed=1)
    env.step(SOUTH)
    stored = pickle.dumps(env)
    assert len(stored) < 1_000_000
    twin = pickle.loads(stored)
    assert np.array_equal(twin.step(EAST)[0], env.step(EAST)[0])
    assert np.array_equal(twin.reset()[0], env.reset()[0])


def test_actions_keep_their_numbers():
    env = make(maze=mk.Maze(shape=(3, 3), diagonal=True, start=(1, 1), goals=[(0, 0)])).unwrapped
    reached = [env.reset() and env.step(action) and env.position for action in range(8)]
    assert reached == [(0, 1), (2, 1), (1, 0), (1, 2), (0, 0), (0, 2), (2, 0), (2, 2)]


@pytest.mark.parametrize("start", [(1, 2), (2, 2)])
def test_a_hexagon_sees_its_neighbours_alike_from_every_row(start):
    for action, place in enumerate([(0, 1), (2, 1), (1, 0), (1, 2), (2, 0), (0, 2)]):
        maze = mk.Maze(shape=(5, 5), tiling="hex", start=start, goals=[(4, 4)])
        env = make(maze=maze, view="local", sight=1)
        env.reset()
        env.step(action)
        seen, _ = env.reset(options={"maze": maze.replace(goals=[env.unwrapped.position])})
        assert np.argwhere(seen[..., GOAL]).tolist() == [list(place)]


@pytest.mark.parametrize(
    ("options", "steps"), [({}, 12), ({"max_steps": 20}, 20), ({"max_episode_steps": 3}, 3)]
)
def test_an_episode_is_truncated(options, steps):
    env = make(maze=sketch("S.E"), **options)
    for _ in range(2):
        env.reset()
        assert [env.step(WEST)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]


def test_arriving_on_the_last_step_is_no_truncation():
    env = make(maze=sketch("SE"), max_steps=1)
    env.reset()
    assert env.step(EAST)[2:4] == (True, False)


def test_another_maze_lasts_one_episode(tmp_path):
    mk.write(sketch("S.E"), tmp_path / "maze.json")
    env = make(maze=tmp_path / "maze.json")
    assert env.reset(options={"maze": sketch(".SE")})[1]["distance"] == 1
    assert env.reset()[1]["distance"] == 2
    with pytest.raises(mk.MazeError, match="for a 1x3 square maze without costs, not a 2x3 square maze with"):
        env.reset(options={"maze": SWAMP})
    with pytest.raises(mk.MazeError, match="not 'start'"):
        env.reset(options={"start": (0, 1)})


def test_the_local_view_plays_mazes_of_any_size():
    env, large = make(shape=(2, 2), view="local"), mk.generate((12, 15), seed=1)
    _, info = env.reset(options={"maze": large})
    for _ in range(mk.solve(large).moves):
        seen, _, terminated, truncated, info = env.step(info["optimal_action"])
        assert seen in env.observation_space and not truncated
    assert terminated
    with pytest.raises(mk.MazeError, match="for a flat square maze without costs, not a 2-level"):
        env.reset(options={"maze": mk.generate((2, 2, 2), seed=1)})


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments(mode):
    envs = gymnasium.make_vec(NAME, 2, mode, shape=(4, 4), view="local")
    _, info = envs.reset(seed=3)
    assert info["distance"].tolist() == [mk.solve(mk.generate((4, 4), seed=seed)).cost for seed in (3, 4)]
    arrivals = 0
    for _ in range(40):
        seen, _, arrived, _, info = envs.step(info["optimal_action"])  # -1 at a goal, where a reset is due
        arrivals += arrived
    envs.close()
    assert seen in envs.observation_space
    assert arrivals.min() >= 2


@pytest.mark.parametrize("kind", ["default", "tower", "costs", "round"])
def test_frames_differ_only_by_the_agent(kind):
    env = make(**KINDS[kind], render_mode="rgb_array")
    _, info = env.reset(seed=1)
    first = env.render()
    env.step(info["optimal_action"])
    changed = (env.render() != first).any(axis=2)
    assert 0 < changed.mean() < 0.05
    env.reset(seed=1)
    assert np.array_equal(env.render(), first)
    env.reset(seed=2)
    assert env.render().shape == first.shape


def test_the_agent_is_drawn_on_its_cell():
    env = make(maze=mk.Maze(shape=(3, 5), start=(1, 1), goals=[(0, 0)]), render_mode="rgb_array")
    env.reset()
    env.step(EAST)
    frame = env.render()
    disc = np.argwhere((frame == (0x2F, 0x80, 0xDE)).all(axis=2))
    assert disc.mean(axis=0) == pytest.approx(np.divide(frame.shape[:2], 2), abs=1.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "near"}, "view must be one of full, local, cell"),
        ({"sight": 2}, "add view='local'"),
        ({"view": "local", "sight": 10**6}, "sight must be"),
        ({"view": "local", "tiling": "round"}, "round maze"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"seed": 1}, "give the seed to reset"),
        ({"size": 5}, "no option size"),
        ({"maze": SWAMP, "shape": (3, 3)}, "shape is for generated mazes"),
        ({"maze": [[0, 1]]}, "must be a Maze"),
        ({"maze": SWAMP.replace(start=None)}, "no start"),
        ({"maze": SWAMP.replace(goals=None)}, "no goal"),
        ({"maze": SWAMP.replace(costs=-SWAMP.costs)}, "negative cost"),
        ({"maze": sketch("S#E").replace(start=(0, 1))}, "in a wall"),
        ({"maze": sketch("S#E"), "random_start": True}, "nowhere to start"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(mk.MazeError, match=message):
        make(**options)


@pytest.mark.parametrize("action", [-1, 4, 1.0, "U", None])
def test_a_bad_action_is_refused(action):
    with pytest.raises(mk.MazeError, match="from 0 to 3"):
        make().unwrapped.step(action)


def test_without_the_extra_the_message_names_it():
    code = "import sys; sys.modules['gymnasium'] = None; import mazekit.gym"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith("needs Gymnasium; in a clone of mazekit, run: pip install '.[gym]'\n")
