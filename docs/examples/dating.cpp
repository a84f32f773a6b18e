// A solution to Dating with one mistake. See ../debug-a-wrong-answer.md.
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

int fewest(const vector<string>& map, int period) {
  int rows = map.size(), cols = map[0].size();
  const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
  set<vector<int>> seen;
  queue<tuple<int, int, int>> todo;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++)
      if (map[r][c] == 'Y') todo.emplace(r, c, 0);
  for (; !todo.empty(); todo.pop()) {
    auto [row, col, time] = todo.front();
    for (int way = 0; way < 4; way++) {
      int r = row + dr[way], c = col + dc[way], t = time + 1;
      if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
      if (map[r][c] == '#' && t % period != 0) continue;
      if (map[r][c] == 'G') return t;
      if (seen.insert({r, c, t % 2}).second) todo.emplace(r, c, t);
    }
  }
  return -1;
}

int main() {
  int cases, rows, cols, period;
  for (cin >> cases; cases-- && cin >> rows >> cols >> period;) {
    vector<string> map(rows);
    for (string& row : map) cin >> row;
    int moves = fewest(map, period);
    if (moves < 0) cout << "Please give me another chance!\n";
    else cout << moves << "\n";
  }
}
