/** Edits between two words, counting a swap of neighbours as one. */
export function editDistance(a: string, b: string): number {
  const table = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    table[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      table[i][j] = Math.min(
        table[i - 1][j] + 1,
        table[i][j - 1] + 1,
        table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        swapped ? table[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return table[a.length][b.length];
}

/** `; did you mean "…"?` for the nearest name, or nothing if none is near. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const word = typed.toLowerCase().slice(0, 40);
  let best: string | undefined;
  let least = Math.max(2, word.length / 3) + 0.1;
  for (const name of names) {
    const isPart = word.length >= 4 && name.includes(word);
    const distance = Math.min(editDistance(word, name), isPart ? 2 : Infinity);
    if (distance < least) [best, least] = [name, distance];
  }
  return best ? `; did you mean "${best}"?` : "";
}
