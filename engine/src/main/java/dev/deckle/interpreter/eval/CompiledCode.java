package dev.deckle.interpreter.eval;

/** The instructions of a function or generator. Unlike its variables, they are no part of a program's state. */
public interface CompiledCode {}
