import { ask, send, signedOut } from "./request";

export interface Account {
  id: string;
  username: string;
  role: "student" | "teacher" | "admin";
}

export interface Token {
  id: string;
  name: string;
  created_at: string;
  used_at: string;
}

/** `link` is where they choose a password. Someone who keeps theirs gets none. */
export interface Invitation {
  username: string;
  link?: string;
}

export const accounts = {
  me: () => ask<Account>("GET", "/me"),
  signIn: (username: string, password: string) => send("POST", "/sign-in", { username, password }),
  signOut: () => send("POST", "/sign-out"),
  changePassword: (password: string, new_password: string) => send("PUT", "/me/password", { password, new_password }),
  holderOfLink: (secret: string) => ask<Account>("POST", "/welcome/check", { secret }),
  followLink: (secret: string, password: string) => send("POST", "/welcome", { secret, password }),
};

export const tokens = {
  list: async () => (await ask<{ tokens: Token[] }>("GET", "/tokens")).tokens,
  create: (username: string, password: string, name: string) =>
    ask<{ id: string; token: string }>("POST", "/tokens", { username, password, name }),
  revoke: (id: string) => send("DELETE", `/tokens/${id}`),
};

export const teachers = {
  list: async () => (await ask<{ teachers: Account[] }>("GET", "/teachers")).teachers,
  create: (username: string) => ask<Invitation>("POST", "/teachers", { username }),
  reset: (id: string) => ask<Invitation>("POST", `/teachers/${id}/reset`),
};

/** The account that the layout was drawn for, if anyone is signed in. */
export function signedInAs(): string | undefined {
  return document.getElementById("account")?.textContent ?? undefined;
}

/** Fails if the page's account has been signed out, or another has taken its place, as on a shared computer. */
export async function confirmAccount(): Promise<void> {
  const username = signedInAs();
  if (username && (await accounts.me()).username !== username) throw signedOut();
}
