import { type ComponentChild, render } from "preact";

/** Draws a page inside the layout's `main` element. */
export function mount(page: ComponentChild): void {
  const main = document.getElementById("main");
  if (main) render(page, main);
}

/** Names the browser's tab after what the page shows. */
export function setTitle(subject: string): void {
  document.title = `${subject} · Deckle`;
}

/** What a page such as /notebooks/{id} is about. */
export function lastPathSegment(): string {
  return location.pathname.split("/").at(-1) ?? "";
}

/** What the content security policy asks of a style element. */
export function styleNonce(): string {
  return document.querySelector<HTMLElement>("link[nonce]")?.nonce ?? "";
}
