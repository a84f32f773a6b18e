/** A whole number with thousands separators, the same in every locale. */
export function grouped(value: number | bigint | string): string {
  const digits = String(value);
  const head = digits.length % 3 || 3;
  return digits.slice(0, head) + digits.slice(head).replace(/.../g, ",$&");
}

/** "1 move", "2 moves". */
export function count(amount: number, noun: string): string {
  return `${grouped(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Swaps characters that a terminal would obey or hide for ones it shows. */
export function printable(text: string): string {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** A user's text, made safe and short for a message. */
export function quote(text: string): string {
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return `"${printable(shown)}"`;
}
