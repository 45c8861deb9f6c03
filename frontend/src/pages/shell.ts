// What every page loads: the shared styles, the masthead's theme switch, and the sending of edits left behind.
import "../styles/index.css";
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
