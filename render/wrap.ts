const WIDTH = 79;

/** Breaks a paragraph into indented lines that fit a terminal. */
export function wrap(text: string, indent = 0, width: number = WIDTH): string {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + 1 + word.length <= width) {
      lines[last] += ` ${word}`;
    } else lines.push(" ".repeat(indent) + word);
  }
  return lines.join("\n");
}
