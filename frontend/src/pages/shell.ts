// What every page loads: the shared styles, and the masthead's theme switch.
import "../styles/index.css";

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

document.getElementById("theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the server reads it, so that no page flashes the other theme first
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
});
