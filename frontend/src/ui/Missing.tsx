import type { ComponentChild } from "preact";
import { messageOf } from "../api/request";
import { sentence } from "./format";
import { mount } from "./mount";

/** A whole page, where what its address names cannot be shown. */
export function Missing({ title, reason }: { title: string; reason: string }) {
  return (
    <div class="page">
      <h1>{title}</h1>
      <p>{sentence(reason)}</p>
      <a class="button" href="/notebooks">
        Go to your notebooks
      </a>
    </div>
  );
}

/** Draws a page that first needs something of the server, or else says why `what` did not open. */
export function mountOrExplain(what: string, open: () => Promise<ComponentChild>): void {
  open().then(mount, (error) => mount(<Missing title={`${what} did not open`} reason={messageOf(error)} />));
}
