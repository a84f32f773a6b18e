/// <reference lib="dom" />

/** A string is always text, never markup. `false` is nothing. */
export type Child = Node | string | false | undefined;

type Tags = HTMLElementTagNameMap;

export type Properties<Name extends keyof Tags> =
  & Partial<Omit<Tags[Name], "style">>
  & { readonly [attribute: `aria-${string}`]: string };

/** An element with these properties, or with this class. */
export function el<Name extends keyof Tags>(
  name: Name,
  properties: Properties<Name> | string = {} as Properties<Name>,
  ...children: Child[]
): Tags[Name] {
  const element = document.createElement(name);
  // First, so that the properties may give `innerHTML` in their place.
  fill(element, ...children);
  const all = typeof properties === "string"
    ? { className: properties }
    : properties;
  for (const [key, value] of Object.entries(all)) {
    // Firefox 115 has no properties for these.
    if (/^(role$|aria-)/.test(key)) element.setAttribute(key, value as string);
    else Reflect.set(element, key, value);
  }
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(
    ...children.filter((child) => child) as (Node | string)[],
  );
}

export function setAria(
  element: Element,
  name: string,
  value: string | boolean,
): void {
  element.setAttribute(`aria-${name}`, String(value));
}
