package dev.deckle.backend.notebooks;

import dev.deckle.notebook.Notebook;

/** One version of a notebook, as the store has it. */
public record Saved(Summary summary, Notebook notebook) {}
