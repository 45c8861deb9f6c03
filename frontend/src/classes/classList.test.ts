import { expect, test } from "vitest";
import { readClassList, textOf } from "./classList";

function students(text: string): string[] {
  const { rows, username, name } = readClassList(text);
  return rows.filter((row) => textOf(row, username)).map((row) => `${textOf(row, username)}: ${textOf(row, name)}`);
}

test.each([
  "First name,Last name,Email address\nAda,Lovelace,ada@example.edu\nZoë,Ng,zoe@example.edu\n",
  "\ufeffsep=;\r\nNachname;Vorname;E-Mail\r\nLovelace;Ada;ada@example.edu\r\n;;\r\nNg;Zoë;zoe@example.edu",
  "Stats 201, Tuesday\n\nName\tID\tEmail\nLovelace, Ada\t007\t ada@example.edu \nNg, Zoë\t008\tzoe@example.edu",
  'Student,ID,SIS Login ID\n    Points Possible,,\n"Lovelace, Ada",1,ada@example.edu\n"Ng, Zoë",2,zoe@example.edu',
  "id,first_name,last_name,email\n1,Ada,Lovelace,ada@example.edu\n2,Zoë,Ng,zoe@example.edu",
  "Ada,Lovelace,ada@example.edu\nZoë,Ng,zoe@example.edu",
])("%j gives the same two students", (text) => {
  expect(students(text)).toEqual(["ada@example.edu: Ada Lovelace", "zoe@example.edu: Zoë Ng"]);
});

test("a list of names alone gives them as usernames", () => {
  expect(students("Ada Lovelace\n\nZoë Ng\n")).toEqual(["Ada Lovelace: Ada Lovelace", "Zoë Ng: Zoë Ng"]);
});

test("a student's number keeps its zeros", () => {
  expect(students("Student ID;Name\n007;Ada")).toEqual(["007: Ada"]);
});
