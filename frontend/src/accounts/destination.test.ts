import { expect, test } from "vitest";
import { destination } from "./SignInPage";

const after = (next: string) => destination(new URL(`https://deckle.example/sign-in?next=${encodeURIComponent(next)}`));

test("signing in leads to the page that was asked for", () => {
  expect(after("/notebooks/a?b=1")).toBe("https://deckle.example/notebooks/a?b=1");
});

test.each(["", "//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "javascript:1", "//"])(
  "signing in never leads to %j",
  (next) => expect(after(next)).toBe("/classes"),
);
