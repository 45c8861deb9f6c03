import { stringCode } from "./params";

const RESERVED = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
   lambda nonlocal not or pass raise return try while with yield tf tfp tfd tfb np math dk plt abs all any bool bytes
   dict enumerate filter float int isinstance iter len list map max min next print range repr reversed round set sorted
   str sum tuple type zip`.split(/\s+/),
);

export const loadingCall = (fileName: string) => `dk.load(${stringCode(fileName)})`;

/** A cell that loads a file into a variable named after it. */
export function loadingCode(fileName: string): string {
  const stem = fileName
    .replace(/\.[^.]*$/, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "_")
    .replace(/^_|_$/g, "");
  const name = /^[a-z]/.test(stem) && !RESERVED.has(stem) ? stem : `data_${stem}`.replace(/_$/, "");

  return `${name} = ${loadingCall(fileName)}\n${name}`;
}

/** What the index expressions in a cell's picture call its value: the variable that the cell ends with, if any. */
export function valueName(source: string, otherwise = "x"): string {
  const last = source.split("\n").findLast((line) => !/^\s*(#|$)/.test(line));
  return last?.match(/^([A-Za-z_][\w.]*)\s*(#.*)?$/)?.[1] ?? otherwise;
}
