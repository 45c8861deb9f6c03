import { afterEach, expect, test, vi } from "vitest";
import { ask } from "./request";

afterEach(() => vi.unstubAllGlobals());

test("a refusal carries the problem's detail and status", async () => {
  vi.stubGlobal("fetch", async () => Response.json({ detail: "no such notebook" }, { status: 404 }));
  await expect(ask("GET", "/notebooks/x")).rejects.toMatchObject({ message: "no such notebook", status: 404 });
});

test("a person is not sent to a route", async () => {
  const detail = "you have no file 'a'; GET /api/v1/files lists those you have";
  vi.stubGlobal("fetch", async () => Response.json({ detail }, { status: 404 }));
  await expect(ask("GET", "/files/a")).rejects.toMatchObject({ message: "you have no file 'a'" });
});

test("a proxy's error page still gives a message", async () => {
  vi.stubGlobal("fetch", async () => new Response("<html>", { status: 502 }));
  await expect(ask("GET", "/ops")).rejects.toThrow("the server answered 502");
});

test("a server that is down has status 0", async () => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("Failed to fetch")));
  await expect(ask("GET", "/ops")).rejects.toMatchObject({ status: 0 });
});
