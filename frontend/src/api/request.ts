import { csrfHeaders } from "./csrf";

const ADVICE_FOR_PROGRAMS = /; (GET|POST) \/api\/v1\/[^;]*$/;

/** A request that failed, with a message that suits the user. `status` is 0 where the server did not answer. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly problem: Record<string, unknown> = {},
  ) {
    super(message);
  }

  static unanswered(): RequestError {
    return new RequestError("the server does not answer; check that Deckle is still running", 0);
  }

  static refused(status: number, problem: Record<string, unknown> | null): RequestError {
    const detail = String(problem?.detail ?? `the server answered ${status}`);
    return new RequestError(detail.replace(ADVICE_FOR_PROGRAMS, ""), status, problem ?? {});
  }
}

export const API = "/api/v1";

/** The event on `window` which says that the page's account may no longer be signed in. */
export const SIGNED_OUT = "deckle.signed-out";

/** Raises `SIGNED_OUT`, and gives the error for the request that found it out. */
export function signedOut(): RequestError {
  dispatchEvent(new Event(SIGNED_OUT));
  return new RequestError("you have been signed out", 401);
}

/** Sends a value, or a file of JSON, to a route under /api/v1. Throws a `RequestError`, or the signal's reason once aborted. */
export async function send(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  // A plain GET can be answered by what the page has preloaded.
  const headers = method === "GET" ? {} : csrfHeaders();
  const content = body !== undefined && {
    headers: { ...headers, "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const response = await fetch(API + path, { method, signal, headers, ...content }).catch(() => {
    throw signal?.aborted ? signal.reason : RequestError.unanswered();
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  // The other 401 is for a wrong password, and only a request with one can get it.
  const gavePassword = typeof body === "object" && body !== null && "password" in body;
  throw response.status === 401 && !gavePassword ? signedOut() : RequestError.refused(response.status, problem);
}

/** As `send`, for a route that answers with JSON. */
export async function ask<Answer>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Answer> {
  return (await send(method, path, body, signal)).json();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A proxy answers 502 or 504 for a server that does not. */
export function isUnanswered(error: unknown): boolean {
  return !(error instanceof RequestError) || [0, 502, 504].includes(error.status);
}
