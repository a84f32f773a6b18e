import type { VNode } from "preact";

/** Icons, as strokes on a 24 × 24 square. */
const PATHS = {
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  clockwise: "M19.5 13a7.5 7.5 0 1 1-2.3-6.4L20 9.3M20 4v5.5h-5.5",
  anticlockwise: "M4.5 13a7.5 7.5 0 1 0 2.3-6.4L4 9.3M4 4v5.5h5.5",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M6 5v14M19 6l-9 6 9 6z",
  play: "M8 5l11 7-11 7z",
  help: "M9.5 20.5h5M9 17c0-3-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 4.5-3 7.5z",
  rules: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 " +
    "2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  levels: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1 " +
    "1.2-6.3L3 9.6l6.3-.8z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5" +
    "M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
};

export type IconName = keyof typeof PATHS;

export function Icon(props: { name: IconName; class?: string }): VNode {
  return (
    <span class={props.class ?? "glyph"} aria-hidden="true">
      <svg viewBox="0 0 24 24">
        <path d={PATHS[props.name]} />
      </svg>
    </span>
  );
}

export function Medal({ isStar }: { isStar: boolean }): VNode {
  const name = isStar ? "star" : "tick";
  return <Icon name={name} class={isStar ? "medal gold" : "medal"} />;
}
