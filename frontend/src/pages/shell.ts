// What every page loads: the shared styles, the theme switch, the sending of edits left behind, and signing in again.
import "../styles/index.css";
import { signedInAs } from "../api/accounts";
import { SIGNED_OUT } from "../api/request";
import { Courier, SAVED_CHANNEL } from "../notebook/state/courier";

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

document.getElementById("theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the server reads it, so that no page flashes the other theme first
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
});

const tabs = new BroadcastChannel(SAVED_CHANNEL);
void new Courier((notebook) => tabs.postMessage(notebook)).makeRounds();

async function askToSignIn(): Promise<void> {
  const username = signedInAs();
  try {
    if (username) await (await import("../accounts/SignInAgain")).signInAgain(username);
  } finally {
    addEventListener(SIGNED_OUT, askToSignIn, { once: true });
  }
}
addEventListener(SIGNED_OUT, askToSignIn, { once: true });
