import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Content, Notebook } from "../../api/notebooks";
import { RequestError } from "../../api/request";
import { contentOf, sameContent } from "./content";
import { Courier } from "./courier";
import { Draft } from "./draft";
import { Outbox } from "./outbox";
import { Saver } from "./saver";

class FakeServer {
  notebook: Notebook = {
    id: "n",
    version: 1,
    title: "T",
    seed: 0,
    cells: ["a", "b"].map((id) => ({ id, type: "code", source: id })),
  };
  fault?: "down" | "loses answers" | "disk full";

  create = async (content: Partial<Content>) => Object.assign(this.notebook, content);
  get = async () => this.notebook;
  save = async (_: string, version: number, content: Content) => {
    if (this.fault === "down") throw RequestError.unanswered();
    if (this.fault === "disk full") throw RequestError.refused(507, { detail: "the disk is full" });
    if (!sameContent(content, this.notebook)) {
      if (version !== this.notebook.version) throw RequestError.refused(409, {});
      this.notebook = { ...this.notebook, ...content, version: version + 1 };
    }
    if (this.fault) throw RequestError.unanswered();
    return this.notebook;
  };
}

let server: FakeServer;
let kept: Map<string, string>;

const storage = () =>
  ({
    length: kept.size,
    key: (i: number) => [...kept.keys()][i],
    getItem: (key: string) => kept.get(key),
    setItem: (key: string, value: string) => kept.set(key, value),
    removeItem: (key: string) => kept.delete(key),
  }) as unknown as Storage;

function openTab(outbox = new Outbox(storage)) {
  const draft = new Draft(contentOf(server.notebook));
  const saver = new Saver(draft, server.notebook, server, outbox);
  const type = (id: string, source: string) => {
    draft.write(id, source);
    saver.edited();
  };
  return { draft, saver, type };
}

const stored = () => server.notebook.cells.map((cell) => cell.source).join(" ");
const wait = () => vi.advanceTimersByTimeAsync(5000);

beforeEach(() => {
  vi.useFakeTimers();
  server = new FakeServer();
  kept = new Map();
});
afterEach(() => vi.clearAllTimers());

test("an edit is kept in the browser until the server has it", async () => {
  const { saver, type } = openTab();
  type("a", "1");
  expect([saver.state.status, kept.size]).toEqual(["saving", 1]);
  await wait();
  expect([saver.state.status, kept.size, stored()]).toEqual(["saved", 0, "1 b"]);
});

test.each(["down", "loses answers", "disk full"] as const)(
  "typing on while the server is at fault: %s",
  async (fault) => {
    const { saver, type } = openTab();
    server.fault = fault;
    for (const text of ["1", "12", "123"]) {
      type("a", text);
      await wait();
    }
    expect(saver.state.status).toBe(fault === "disk full" ? "refused" : "offline");
    server.fault = undefined;
    await wait();
    expect([saver.state.status, stored(), saver.state.conflicts.size]).toEqual(["saved", "123 b", 0]);
  },
);

test.each(["down", "loses answers"] as const)("the next tab sends what a closed one could not: %s", async (fault) => {
  const first = openTab();
  server.fault = fault;
  first.type("a", "1");
  await wait();
  first.type("a", "12");
  vi.clearAllTimers();
  server.fault = undefined;
  openTab();
  await wait();
  expect([stored(), kept.size]).toEqual(["12 b", 0]);
});

test("two tabs that change one cell keep both versions, and say so", async () => {
  const [first, second] = [openTab(), openTab()];
  first.type("a", "first");
  second.type("a", "second");
  second.type("b", "more");
  await wait();
  expect([stored(), second.saver.state.conflicts.size]).toEqual(["second first more", 1]);
  await first.saver.refresh();
  expect(sameContent(first.draft.state, second.draft.state)).toBe(true);
});

test("where the browser keeps nothing, the tab is not safe to close until the save", async () => {
  const blocked = () => {
    throw new Error("storage is switched off");
  };
  const { saver, type } = openTab(new Outbox(blocked));
  type("a", "1");
  expect(saver.state.safe).toBe(false);
  await wait();
  expect([saver.state.safe, stored()]).toEqual([true, "1 b"]);
});

async function closeWithUnsaved(source: string) {
  server.fault = "down";
  openTab().type("a", source);
  await wait();
  vi.clearAllTimers();
}

test("any page sends what a closed tab left, once the server is back", async () => {
  await closeWithUnsaved("left");
  const told: string[] = [];
  void new Courier((id) => told.push(id), server, new Outbox(storage)).makeRounds();
  await wait();
  expect([stored(), kept.size]).toEqual(["a b", 1]);
  server.fault = undefined;
  await wait();
  expect([stored(), kept.size, told]).toEqual(["left b", 0, ["n"]]);
});

test("edits that clash with a later save wait for the page that can ask", async () => {
  const other = openTab();
  await closeWithUnsaved("left");
  server.fault = undefined;
  void new Courier(() => {}, server, new Outbox(storage)).makeRounds();
  other.type("a", "later");
  await wait();
  expect([stored(), kept.size]).toEqual(["later b", 1]);
  expect(openTab().saver.state.conflicts.size).toBe(1);
});

test("a tab that is being typed in is left to save for itself", async () => {
  void new Courier(() => expect.unreachable(), server, new Outbox(storage)).makeRounds();
  const { saver, type } = openTab();
  for (let count = 1; count <= 40; count++) {
    type("a", String(count));
    await vi.advanceTimersByTimeAsync(250);
  }
  await wait();
  expect([stored(), saver.state.merges]).toEqual(["40 b", 0]);
});
