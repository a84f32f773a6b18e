import type { Place } from "./input_error.ts";

function isBlank(code: number): boolean {
  return code === 32 || code === 9;
}

/** A line of text that is being taken word by word. */
export class Cursor {
  readonly text: string;
  readonly line: number;
  /** Where the next word starts. */
  at = 0;

  constructor(text: string, line: number) {
    this.text = text;
    this.line = line;
    this.skip(0);
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  get place(): Place {
    return { line: this.line, column: this.at + 1, row: this.text };
  }

  /** The next word, which stays next. */
  word(): string {
    let end = this.at;
    while (end < this.text.length && !isBlank(this.text.charCodeAt(end))) end++;
    return this.text.slice(this.at, end);
  }

  /** What is left of the line, less trailing blanks. */
  rest(): string {
    let end = this.text.length;
    while (end > this.at && isBlank(this.text.charCodeAt(end - 1))) end--;
    return this.text.slice(this.at, end);
  }

  /** Moves past this many characters and the blanks after them. */
  skip(length: number): void {
    this.at += length;
    while (isBlank(this.text.charCodeAt(this.at))) this.at++;
  }
}
