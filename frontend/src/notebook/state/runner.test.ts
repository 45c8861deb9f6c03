import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RequestError } from "../../api/request";
import type { RunEvent, RunRequest } from "../../api/runs";
import { Runner } from "./runner";

/** A server on which a cell's source is the milliseconds that it takes. */
function setUp() {
  const server = { requests: [] as RunRequest[], down: false };
  async function* stream(_: string, request: RunRequest): AsyncGenerator<RunEvent[]> {
    if (server.down) throw RequestError.unanswered();
    server.requests.push(request);
    for (const { id, source } of request.cells) {
      await new Promise((resolve) => setTimeout(resolve, Number(source)));
      yield [{ event: "output", id, status: "ok", stdout: source, notices: [], params: [], millis: 0, stamp: source }];
    }
    yield [{ event: "end", status: "done" }];
  }
  const runner = new Runner("n", { stream, stop: vi.fn() });
  const run = (source: string) => runner.run({ title: "", seed: 0, cells: [{ id: "a", type: "code", source }] });
  return { server, runner, run, shown: () => runner.state.results.get("a")?.stdout };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.clearAllTimers());

test("of the runs asked for during one, only the newest is sent", async () => {
  const { server, runner, run, shown } = setUp();
  for (const source of ["10", "11", "12", "13"]) run(source);
  await vi.runAllTimersAsync();
  expect(server.requests.map(({ cells, known }) => [cells[0]?.source, known])).toEqual([
    ["10", {}],
    ["13", { a: "10" }],
  ]);
  expect([shown(), runner.state.running]).toEqual(["13", false]);
});

test("a slow run gives way, and its late output is ignored", async () => {
  const { run, shown } = setUp();
  run("9000");
  run("1");
  await vi.advanceTimersByTimeAsync(500);
  expect(shown()).toBe("1");
  await vi.runAllTimersAsync();
  expect(shown()).toBe("1");
});

test("a run that the server missed is made when it returns", async () => {
  const { server, runner, run, shown } = setUp();
  server.down = true;
  run("1");
  await vi.advanceTimersByTimeAsync(5000);
  expect(runner.state.trouble).toContain("does not answer");
  server.down = false;
  await vi.runAllTimersAsync();
  expect([shown(), runner.state.trouble]).toEqual(["1", undefined]);
});
