/** What shows a classroom's server that a request comes from its own page. Personal mode sets no such cookie. */
export function csrfHeaders(): Record<string, string> {
  const token = globalThis.document?.cookie.match(/(?:^|; )XSRF-TOKEN=([^;]+)/)?.[1];
  return token ? { "X-XSRF-TOKEN": token } : {};
}
