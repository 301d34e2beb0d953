"""A solution of 17142 that looks right and is not. `spreadlab puzzle check` finds out why."""

import sys
from collections import deque
from itertools import combinations

side, count, *cells = map(int, sys.stdin.read().split())
board = {divmod(at, side): cell for at, cell in enumerate(cells) if cell != 1}
times: list[int] = []
for chosen in combinations([place for place in board if board[place] == 2], count):
    seconds, queue = dict.fromkeys(chosen, 0), deque(chosen)
    while queue:
        row, column = place = queue.popleft()
        for near in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if near not in seconds and board.get(near) == 0:
                seconds[near] = seconds[place] + 1
                queue.append(near)
    if all(place in seconds for place in board if board[place] == 0):
        times.append(max(seconds.values()))
print(min(times, default=-1))
